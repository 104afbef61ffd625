# Copy .env.example to .env, put the token in it, and run: docker compose up --detach --build
# The name is fixed so that the volume is found again if this folder is renamed.
name: sawbones

services:
  bot:
    build: .
    env_file: .env
    environment:
      # The health check needs these, whatever .env says. The port is not published.
      SAWBONES_METRICS_HOST: 0.0.0.0
      SAWBONES_METRICS_PORT: "9464"
    volumes:
      - data:/data
    restart: unless-stopped
    # Process 1 ignores SIGTERM until it has a handler, which the bot lacks while it loads.
    init: true
    logging:
      driver: local

volumes:
  data:
