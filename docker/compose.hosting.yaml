# For a server that runs uploaded bots. From the project's root:
#   docker compose -f docker/compose.yaml -f docker/compose.hosting.yaml up --build
services:
  parlor:
    build:
      target: hosting
    # Each bot gets a sandbox inside the container, which Docker's defaults forbid.
    security_opt:
      # Its filter refuses new namespaces, mount and pivot_root.
      - seccomp=unconfined
      # Its profile refuses mount.
      - apparmor=unconfined
      # A sandbox gets a /proc of its own only if no mount covers part of the container's.
      - systempaths=unconfined
      - no-new-privileges=true
    # The sandbox needs none.
    cap_drop: [ALL]
    # Java does not collect the processes that a killed sandbox leaves.
    init: true
    pids_limit: 8192
    # Bots and compilers share this with the server, so the heap must not follow it.
    mem_limit: 4g
    environment:
      JDK_JAVA_OPTIONS: -Xmx1g
