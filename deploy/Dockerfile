# After "mvn package":  docker build -f deploy/Dockerfile -t REGISTRY/faultline:VERSION cli/target
#
# journalctl skips journal files that are newer in format than it is, so the base should be as new as any node.
ARG BASE=docker.io/library/debian:13-slim

FROM ${BASE} AS package
ADD faultline-*.tar.gz /package/
# This fails if the context holds the packages of two versions.
RUN mv /package/faultline-* /opt/faultline

FROM ${BASE}
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends openjdk-21-jre-headless systemd \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 65532 --user-group --home-dir /var/lib/faultline --create-home --key UID_MAX=65532 --key GID_MAX=65532 faultline
COPY --from=package /opt/faultline /opt/faultline
RUN ln -s /opt/faultline/bin/faultline /usr/local/bin/faultline && faultline --prepare

LABEL org.opencontainers.image.title=Faultline org.opencontainers.image.licenses=Apache-2.0
# The node collector alone is run as root, which owns a node's journal and CNI config.
USER 65532:65532
WORKDIR /var/lib/faultline
ENTRYPOINT ["faultline"]
CMD ["--help"]
