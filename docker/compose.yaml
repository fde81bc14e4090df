# From the project's root:  docker compose -f docker/compose.yaml up
name: parlor
services:
  parlor:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "8080:8080"
      - "7789:7789"
    environment:
      # Set it to the address that players use: the container cannot see the host's own.
      PARLOR_HTTP_PUBLIC_URL: ${PARLOR_HTTP_PUBLIC_URL:-none}
    # The heap is 70% of this. With no limit, it would be 70% of the host's memory.
    mem_limit: 2g
    volumes:
      - data:/data
    restart: unless-stopped
volumes:
  data:
