# One process on SQLite:          docker compose up -d
# Two processes on PostgreSQL:    docker compose up -d shard-0 shard-1
# Run one or the other. Both read DISCORD_TOKEN from .env, and the second also POSTGRES_PASSWORD.

x-bot: &bot
  build: .
  env_file: .env
  restart: unless-stopped
  stop_grace_period: 30s
  healthcheck:
    test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:9100/health')"]
    start_period: 1m

x-shard: &shard
  <<: *bot
  profiles: [postgres]
  depends_on:
    postgres:
      condition: service_healthy

x-shared: &shared
  DATABASE_URL: postgresql://rollwright@postgres/rollwright
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  HEALTH_PORT: 9100
  SHARD_COUNT: 2

services:
  bot:
    <<: *bot
    environment:
      DATABASE_URL: sqlite:////data/rollwright.db
      HEALTH_PORT: 9100
    volumes: [data:/data]

  shard-0:
    <<: *shard
    environment:
      <<: *shared
      SHARD_IDS: 0
    volumes: [data:/data]  # For backups.

  shard-1:
    <<: *shard
    environment:
      <<: *shared
      SHARD_IDS: 1

  postgres:
    image: postgres:15
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: rollwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rollwright]
      interval: 5s
    volumes: [postgres:/var/lib/postgresql/data]

volumes:
  data:
  postgres:
