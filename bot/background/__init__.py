"""Keeps heavy work out of the way of rolls: in a worker process, or in pieces with rests between them."""
