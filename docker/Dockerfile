# Build from the project's root:  docker build -f docker/Dockerfile -t parlor .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY . .
RUN mvn --batch-mode --quiet -Dmaven.test.skip=true package

FROM eclipse-temurin:17-jre AS server
RUN useradd --system --uid 10001 --no-create-home parlor \
 && install -d -o parlor -m 700 /data
COPY --from=build /build/target/parlor.jar /opt/parlor.jar
# By number, since Kubernetes cannot tell from a name that it is not root.
USER 10001
ENV PARLOR_HOST=0.0.0.0 PARLOR_DATA=/data
VOLUME /data
EXPOSE 8080 7789
# bash speaks enough HTTP, so the check needs no client in the image. The variable may hold quotes,
# or the address of a linked container, as the server knows too.
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s CMD ["bash", "-c", \
  "[[ $PARLOR_HTTP_PORT =~ ^[^0-9:]*([0-9]+) ]]; exec 3<>/dev/tcp/127.0.0.1/${BASH_REMATCH[1]:-8080} && printf 'GET /health HTTP/1.0\\r\\n\\r\\n' >&3 && head -n 1 <&3 | grep -q ' 200 '"]
# The heap follows the container's memory limit. The rest is for the JVM itself, SQLite and sockets.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=70", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/parlor.jar"]

# With --target hosting: the sandbox and the toolchains for uploaded bots. It runs only with the
# options in compose.hosting.yaml.
FROM server AS hosting
USER 0
RUN apt-get update \
 && apt-get install --yes --no-install-recommends bubblewrap python3 nodejs default-jdk-headless gcc g++ rustc \
 && rm -rf /var/lib/apt/lists/*
USER 10001
ENV PARLOR_HOSTING_ENABLED=true

# The last stage is the default.
FROM server
