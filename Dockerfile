# borough-server and boroughctl. See docs/deployment.md.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages server packaging
COPY . .
RUN cmake --preset release -DBOROUGH_DESKTOP=OFF -DBOROUGH_TESTS=OFF \
 && cmake --build build/release --parallel "$(nproc)" --target package

# The package knows which libraries it needs.
FROM ${BASE}
COPY --from=build /src/build/release/borough-server_*.deb /tmp/
RUN apt-get update \
 && apt-get install --yes --no-install-recommends /tmp/borough-server_*.deb \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/* /var/cache/apt/* \
 && useradd --uid 10001 --user-group --home-dir /data --no-create-home borough \
 && install -d -o borough -g borough -m 700 /data /data/borough

USER 10001:10001
# Both programs then use /data/borough, so boroughctl finds the server.
ENV XDG_DATA_HOME=/data XDG_CONFIG_HOME=/data/.config BOROUGH_LISTEN=0.0.0.0:7420
VOLUME /data
EXPOSE 7420
HEALTHCHECK --interval=30s --timeout=15s CMD ["borough-server", "status"]
ENTRYPOINT ["borough-server"]
CMD ["serve"]
