# Friday Night on Postgres, and with `--profile https` behind Caddy. docs/hosting.md lists the variables.
name: friday-night

services:
  friday:
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      DATABASE_URL: postgresql://friday@postgres/friday
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD=something-long in a file called .env}
      FRIDAY_PUBLIC_URL: ${FRIDAY_PUBLIC_URL:-${FRIDAY_DOMAIN:+https://${FRIDAY_DOMAIN}}}
      FRIDAY_TRUSTED_PROXIES: ${FRIDAY_TRUSTED_PROXIES:-172.29.13.13}
      FRIDAY_WORKERS: ${FRIDAY_WORKERS:-1}
      FRIDAY_CREATE_PASSWORD: ${FRIDAY_CREATE_PASSWORD:-}
      FRIDAY_LOG_JSON: ${FRIDAY_LOG_JSON:-false}
    ports:
      - ${FRIDAY_HOST:-127.0.0.1}:${FRIDAY_PORT:-8000}:8000

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: friday
      POSTGRES_PASSWORD: *password
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it first sets up, Postgres answers on its Unix socket and then restarts.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, friday]
      interval: 5s
      retries: 12

  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    depends_on: [friday]
    environment:
      FRIDAY_DOMAIN: ${FRIDAY_DOMAIN:-localhost}
      FRIDAY_UPSTREAM: friday:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: 172.29.13.13 # fixed, so that only Caddy's forwarded addresses are trusted

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.13.0/24
          ip_range: 172.29.13.128/25

volumes:
  games:
  certificates:
