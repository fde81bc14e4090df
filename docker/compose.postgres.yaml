# For a server whose store is PostgreSQL. Put POSTGRES_PASSWORD=… in docker/.env, then from the project's root:
#   docker compose -f docker/compose.yaml -f docker/compose.postgres.yaml up
services:
  parlor:
    environment:
      PARLOR_STORE_URL: postgres://parlor@postgres/parlor
      PARLOR_STORE_PASSWORD: ${POSTGRES_PASSWORD:?choose one, and put it in docker/.env}
    depends_on:
      postgres:
        condition: service_healthy
  # It publishes no port, so only Parlor's container is meant to reach it.
  postgres:
    # Another major version cannot open this one's volume.
    image: postgres:17
    environment:
      POSTGRES_USER: parlor
      POSTGRES_DB: parlor
      # It counts only at the first start, with an empty volume.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one, and put it in docker/.env}
      POSTGRES_INITDB_ARGS: --data-checksums
    healthcheck:
      # Over TCP: while the image makes the database, a passing server answers on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=parlor, --dbname=parlor]
      interval: 5s
      timeout: 5s
      start_period: 1m
    # Docker's 64 MiB is too little for parallel queries.
    shm_size: 256m
    # Time for the checkpoint of a clean stop.
    stop_grace_period: 1m
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
volumes:
  postgres:
