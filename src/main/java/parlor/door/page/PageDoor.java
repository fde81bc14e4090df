package parlor.door.page;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import parlor.account.Members;
import parlor.base.Json;
import parlor.base.concurrent.BoundedPool;
import parlor.door.Door;
import parlor.net.Network;
import parlor.net.http.ErrorFormat;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;

/**
 * Serves the page's files and operators' boards, and tells the page where it is. For any thread.
 */
public final class PageDoor implements Door {
  /** Each gives index.html, whose main.js has a screen for the same addresses. */
  private static final List<String> ADDRESSES =
      List.of(
          "/",
          "/play",
          "/join/{code}",
          "/tables/{t}",
          "/matches/{id}",
          "/history",
          "/replay",
          "/tournaments",
          "/tournaments/{id}",
          "/tournaments/{id}/projector",
          "/ratings",
          "/player",
          "/sign-in",
          "/me");

  private static final List<String> STARTERS =
      List.of("bot.py", "bot.mjs", "starter.py", "starter.mjs", "Starter.java", "starter.cpp");

  private final Network network;
  private final Members.Settings membership;
  private final boolean oidc;
  private final BoardFolders boards;
  private final BoundedPool slowWork;
  private final String workerName = ModuleDigest.of("stream/worker.js");

  /** Only files that exist get in, which bounds it. */
  private final Map<String, PageFile> loaded = new ConcurrentHashMap<>();

  public PageDoor(
      Network network,
      Members.Settings membership,
      boolean oidc,
      BoardFolders boards,
      BoundedPool slowWork) {
    this.boards = boards;
    this.oidc = oidc;
    this.membership = membership;
    this.network = network;
    this.slowWork = slowWork;
  }

  public PageDoor addTo(Routes all) {
    Routes.Group routes = all.with(ErrorFormat.STANDARD).serving(Routes.Audience.ANYONE);
    ADDRESSES.forEach(address -> routes.get(address, request -> serve(request, "index.html")));
    STARTERS.forEach(name -> routes.get("/" + name, request -> serve(request, "starters/" + name)));
    routes
        .get("/page/{a}", request -> serve(request, path(request, "a")))
        .get("/page/{a}/{b}", request -> serve(request, path(request, "a", "b")))
        .get("/page/{a}/{b}/{c}", request -> serve(request, path(request, "a", "b", "c")))
        .get(BoardFolders.PATH + "{game}/{a}", request -> serveBoard(request, "a"))
        .get(BoardFolders.PATH + "{game}/{a}/{b}", request -> serveBoard(request, "a", "b"))
        .get(
            BoardFolders.PATH + "{game}/{a}/{b}/{c}", request -> serveBoard(request, "a", "b", "c"))
        .get("/console", request -> serve(request, "console/index.html"))
        .get("/favicon.ico", request -> serve(request, "icon.svg"))
        .get("/api/site", request -> site(request).now());
    all.showWhenNotFound(request -> serve("not-found.html", PageFile::asNotFound));
    return this;
  }

  private static String path(Request request, String... parts) {
    return Arrays.stream(parts).map(request::path).collect(Collectors.joining("/"));
  }

  private CompletableFuture<Reply> serve(Request request, String name) {
    return serve(name, file -> file.reply(request));
  }

  private CompletableFuture<Reply> serve(String name, Function<PageFile, Reply> reply) {
    PageFile file = loaded.get(name);
    return file != null
        ? reply.apply(file).now()
        : slowWork.supply(() -> reply.apply(loaded.computeIfAbsent(name, this::read)));
  }

  /** To anyone, as the page's own files are: a browser imports a module with no token. */
  private CompletableFuture<Reply> serveBoard(Request request, String... parts) {
    return slowWork.supply(
        () -> boards.read(request.path("game"), path(request, parts)).reply(request));
  }

  private PageFile read(String name) {
    return PageFile.read(name, network.site().pathPrefix());
  }

  private Reply site(Request request) {
    return Reply.json(
        200,
        Json.object()
            .put("base_url", request.baseUrl())
            .put("telnet_port", network.telnetPort())
            .put("loopback_only", network.site().hasOnlyLocalLinks())
            .put("members_only", membership.only())
            .put("strangers_watch", membership.strangersWatch())
            .put("worker", workerName)
            .put("oidc", oidc));
  }
}
