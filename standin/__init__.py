"""A stand-in for Discord's gateway and REST API on 127.0.0.1, for the wire tests and the benchmarks.

    async with StandIn() as discord:                        # standin.server
        gm = discord.user("Greta")
        channel = discord.channel(discord.guild(managers=[gm]))
        async with BotProcess(discord, directory):          # standin.process
            answer = await discord.slash(gm, channel, "test", skill="45")

Nothing is imported here, because `standin.launch` runs inside the bot whose memory is being measured.
"""
