FROM golang:1.26.12-trixie AS build
WORKDIR /src
COPY . .
ARG VERSION=docker
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 go build -tags nodynamic -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /deedcheck ./cmd/deedcheck

FROM debian:13.6-slim
# curl is for health checks.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl fonts-nanum \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home deedcheck \
    && install -d -o deedcheck -g deedcheck -m 700 /data /cache
COPY --from=build /deedcheck /usr/local/bin/deedcheck
USER 10001:10001
# PDFium keeps its compiled form in the cache folder; without one every start compiles it again.
ENV XDG_CACHE_HOME=/cache DEEDCHECK_DATA=/data DEEDCHECK_LISTEN=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["deedcheck"]
CMD ["serve"]
