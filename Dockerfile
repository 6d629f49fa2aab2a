# Untested: this image has never been built. docs/install.md says how to run it.
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /checkout
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip -pl distribution -am package \
    && mkdir /opt/weft \
    && tar -xzf distribution/target/weft-*.tar.gz -C /opt/weft --strip-components 1

FROM eclipse-temurin:25-jre
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home weft \
    && install -d -o weft -g weft /data /import \
    && ln -s /opt/weft/bin/weft /usr/local/bin/weft
COPY --from=build /opt/weft /opt/weft

# The server refuses these addresses until it has a password: pass WEFT_PASSWORD on the first start.
# A start-up cache would be recorded again in each new container, which takes longer than it saves.
ENV WEFT_SERVE_BOLT=0.0.0.0:7687 \
    WEFT_SERVE_HTTP=0.0.0.0:7474 \
    WEFT_SERVE_DATA=/data \
    WEFT_SERVE_IMPORT_DIR=/import \
    WEFT_CACHE=off

USER 10001
WORKDIR /import
VOLUME /data
EXPOSE 7687 7474

# With a certificate the port speaks only HTTPS, for a name other than this one.
HEALTHCHECK --start-period=5m --timeout=5s \
    CMD curl -fsS http://127.0.0.1:7474/health || curl -fsS --insecure https://127.0.0.1:7474/health || exit 1

ENTRYPOINT ["weft"]
CMD ["serve"]
