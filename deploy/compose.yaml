# BOROUGH_PUBLIC_ADDRESS=city.example.org:7420 docker compose up --detach
# docker compose exec borough cat /data/borough/admin.link
services:
  borough:
    build: ..
    image: borough
    restart: unless-stopped
    ports:
      - "7420:7420"
    environment:
      BOROUGH_PUBLIC_ADDRESS: ${BOROUGH_PUBLIC_ADDRESS:?give the HOST:PORT by which players reach this machine}
      BOROUGH_CONFIG: /etc/borough/borough.toml
    volumes:
      - cities:/data
      - ./borough.toml:/etc/borough/borough.toml:ro
    stop_grace_period: 1m # Time to save every city.
    ulimits:
      nofile: 20000
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  cities:
