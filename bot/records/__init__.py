"""What a campaign is made of, as frozen values. Their JSON is what the database and archives hold."""
