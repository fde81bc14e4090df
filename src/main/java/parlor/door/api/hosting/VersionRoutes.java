package parlor.door.api.hosting;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.math.NumberUtils;
import parlor.account.Account;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.bots.hosted.Upload;
import parlor.bots.hosted.UploadStore;
import parlor.door.api.account.Callers;
import parlor.match.Ids;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;

/** A hosted bot's versions and their code, for its owner and the operator. */
record VersionRoutes(HostingRoutes.Parts parts) {
  private static final String ALL = "/api/bots/{team}/{name}/versions";

  void addTo(Routes.Group routes) {
    routes.get(ALL, this::list).get(ALL + "/{version}", this::download);
  }

  private CompletableFuture<Reply> list(Request request) {
    Account bot = bot(request);
    return parts
        .store()
        .of(bot.id())
        .thenApply(
            uploads ->
                Reply.json(
                        200,
                        uploads.stream()
                            .filter(upload -> upload.version() <= bot.version())
                            .map(VersionRoutes::json)
                            .toList())
                    .with("Cache-Control", "no-store"));
  }

  static ObjectNode json(Upload upload) {
    ObjectNode json =
        Json.object()
            .put("version", upload.version())
            .put("game", upload.game())
            .put("file", upload.file())
            .put("bytes", upload.bytes())
            .put("sha256", upload.sha256())
            .put("language", upload.language())
            .put("uploaded_at", Instant.ofEpochMilli(upload.date()).toString());
    json.putObject("trial")
        .put("match", Ids.match(upload.trial().match()))
        .put("result", upload.trial().result())
        .put("watch_token", upload.trial().watchToken());
    return json;
  }

  private CompletableFuture<Reply> download(Request request) {
    Account bot = bot(request);
    int version = NumberUtils.toInt(request.path("version"));
    return parts
        .store()
        .read(bot.id(), version)
        .thenApply(
            found -> {
              UploadStore.Stored stored =
                  found
                      .filter(any -> version <= bot.version())
                      .orElseThrow(
                          () ->
                              new Refusal(
                                  Code.NOT_FOUND,
                                  "That bot has no such version, or it is no longer kept."));
              String name = stored.upload().file().replaceAll("[^\\w.-]", "_");
              return Reply.of(200, "application/octet-stream", stored.content())
                  .with("Content-Disposition", "attachment; filename=\"" + name + "\"")
                  .with("Cache-Control", "no-store");
            });
  }

  private Account bot(Request request) {
    String name = request.path("team") + "/" + request.path("name");
    return parts.isOperator(request)
        ? parts
            .accounts()
            .byAnyName(name)
            .orElseThrow(
                () -> new Refusal(Code.NOT_FOUND, "There is no bot " + Spelling.quote(name) + "."))
        : parts
            .accounts()
            .bots()
            .ownedBy(new Callers(parts.accounts()).person(request).account(), name);
  }
}
