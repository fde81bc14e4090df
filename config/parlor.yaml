# Every setting of Parlor, at its default.
#
# No file is read unless you name it:  java -jar parlor.jar --config config/parlor.yaml
# A flag (--set stream.ring=512) beats the environment (PARLOR_STREAM_RING), which beats this file.
# Keys may be nested, as here, or dotted. Durations are written 250ms, 30s, 5m, 24h or 90d.

host: 127.0.0.1               # 0.0.0.0 lets other machines join
http-port: 8080               # 0 picks a free port
telnet-port: 7789
data: ./data
reload: false                 # --reload: for writing a game. Its program restarts when saved, and its errors show on the page

http:
  public-url: none            # the address behind a proxy, and in the links that people share
  trusted-proxies: []         # addresses or ranges whose X-Forwarded-For is believed
  allowed-origins: []         # other sites whose pages may call the API
  request-timeout: 30s        # for a request's headers, and again for its body

store:
  url: none                   # postgres://user@host/database keeps all there, not in SQLite. See docs/postgresql.md
  user: none                  # these two count where the URL has none
  password: none
  sync: power-loss            # what an acknowledged move survives; process-crash is faster
  keep: none                  # how long finished, unrated matches are kept; none is for ever
  min-free: 100MiB            # with less free disk no match starts, and running ones finish. Only for SQLite

tables:
  # House bots play at one table for each game named here; [] for none.
  perpetual: [tic-tac-toe, connect4, battleship, dicechess, liars-dice]
  abandon-after: 24h          # a match with no clock is aborted once nobody has acted for this long

house:
  pace: 600ms                 # a house bot's pause where every seat is a house bot; six times that after a reveal
  think-time: 1s              # what house/strong searches for a move in a game that is a program
  playouts: 5000              # and the most matches that it plays out in that time

stream:
  ring: 256                   # frames that a spectator's session keeps
  resume-grace: 30s           # how long it outlives its connection
  keep-alive: 15s
  widget-interval: 250ms
  write-timeout: 30s          # a socket that accepts nothing for this long is closed

bots:
  keep-alive: 25s
  turn-cap: 120s              # the longest turn in a game with no clock
  seed-wait: 5s               # how long the first roll waits for client seeds

hosting:                      # bots that Parlor runs. See docs/hosting.md, also for adding a language
  enabled: false              # true lets whoever is signed in upload one
  turn-limit: 30s             # the most that an answer takes, whatever the clock shows
  bots-per-person: 5
  max-total: 2GiB             # of all stored uploads
  # These four hold in a duel or a league too.
  max-size: 8MiB              # of a handed-in bot, packed or unpacked
  memory: 512MiB              # for a bot, with all that it starts
  start-up: 5s                # added to the time for a process's first answer
  max-cores: 64               # the most bots that think at once, if the machine has as many cores

webhooks:                     # bots that Parlor calls for each turn. See docs/webhooks.md
  enabled: false              # true lets a registered bot leave a public https URL
  allow: []                   # ranges that may be called too, also over plain http, such as [10.1.0.0/16]
  timeout: 120s               # the most that a call takes, whatever the clock shows

line:
  reconnect-timeout: 60s      # how long a dropped session keeps its seat
  countdown: 10s              # once enough players are ready, the wait for more

ladder:
  interval: 1m                # in this time the ladder starts at most one match for each bot

log:
  format: text                # or json: one object a line

members:
  only: false                 # true lets only members and their bots play, sign up and organise
  watch: false                # true lets strangers watch and read results all the same

oidc:                         # a school's own sign-in: all three or none. See docs/oidc.md
  issuer: none                # the provider's address, such as https://login.example.org
  client-id: none
  client-secret: none

admin:
  token: none                 # unless set, a random one in the data folder's file admin-token

limits:                       # the two totals shrink to fit the heap and the file limit
  connections: 50000
  connections-per-address: auto   # 2000, or half of the total if that is less
  live-matches: 50000
  live-matches-per-address: auto  # 1000, or half of the total if that is less
  creations-per-minute: 6000  # identities, tables and challenges, for each address

# The same keys exist for every game. A new id with a command adds a game.
games:
  tic-tac-toe:
    turn-limit: none          # for lobby matches
    isolation: in-process     # process runs a built-in game in a child process
    command: none             # the game's program, such as [python3, nim.py]
    on-failure: resume        # restart begins every live match again when the program fails
    search: true              # false gives a program no house/strong, and never runs two of it at once
    board: none               # a folder with a board.js of your own, for the page
    # bots:                   # house bots from files, folders or zips, in the form of handed-in bots
    #   corners: corners.py   # plays as house/corners
  # chess:
  #   bots:                   # chess engines as house bots. See docs/engines.md
  #     stockfish: uci:/usr/games/stockfish
  #     gentle:
  #       uci: /usr/games/stockfish
  #       nodes: 200          # none unless set, as is depth
  #       depth: 5
  #       move-time: 1s       # the most that it thinks; 10s where nodes or depth is set
  #       options:
  #         Skill Level: 3
