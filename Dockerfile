# borough-server and boroughctl. See docs/hosting.md.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages server
COPY . .
RUN cmake --preset release -DBOROUGH_DESKTOP=OFF -DBOROUGH_TESTS=OFF \
 && cmake --build build/release --parallel "$(nproc)" --target borough-server boroughctl \
 && strip build/release/bin/*

FROM ${BASE}
RUN apt-get update \
 && apt-get install --yes --no-install-recommends curl \
      libboost-json1.81.0 libboost-url1.81.0 libfmt9 libprometheus-cpp-core1.0 libprotobuf32 \
      libpng16-16 libpugixml1v5 libspdlog1.10 libsqlite3-0 libssl3 libzstd1 zlib1g \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --home-dir /data --no-create-home borough \
 && install -d -o borough -g borough -m 700 /data /data/borough
COPY --from=build /src/build/release/bin/ /usr/local/bin/

USER 10001:10001
# Both programs then use /data/borough, so boroughctl finds the server.
ENV XDG_DATA_HOME=/data XDG_CONFIG_HOME=/data/.config BOROUGH_LISTEN=0.0.0.0:7420
VOLUME /data
EXPOSE 7420
# The certificate is the server's own, and the check carries no secret.
HEALTHCHECK --interval=30s --timeout=5s \
  CMD curl --fail --silent --insecure "https://127.0.0.1:${BOROUGH_LISTEN##*:}/healthz"
ENTRYPOINT ["borough-server"]
CMD ["serve"]
