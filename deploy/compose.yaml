# POSTGRES_PASSWORD=… docker compose -f deploy/compose.yaml up
# The first start prints an admin key to the log. Keep the password to characters that are safe in a URL.
name: memvouch

services:
  db:
    image: pgvector/pgvector:pg18
    environment:
      POSTGRES_USER: memvouch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "memvouch"]
      interval: 5s
      retries: 12

  memvouch:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      MEMVOUCH_DB: postgres://memvouch:${POSTGRES_PASSWORD}@db/memvouch
    ports:
      - 127.0.0.1:4747:4747
    volumes:
      - models:/home/node/.cache
    stop_grace_period: 30s
    depends_on:
      db:
        condition: service_healthy

volumes:
  database:
  models:
