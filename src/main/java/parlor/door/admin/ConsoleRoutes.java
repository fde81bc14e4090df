package parlor.door.admin;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.account.OperatorTokens;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.net.http.Reply;
import parlor.net.http.Request;

/** Signing in to the console, so that no browser keeps the operator's own token. */
record ConsoleRoutes(OperatorTokens tokens) {
  CompletableFuture<Reply> link(Request request) {
    return Reply.json(
            200,
            AdminDoor.noted("Made a link to the console.").put("code", tokens.newConsoleCode()))
        .now();
  }

  /** With a link's code, or else with the operator's token. */
  CompletableFuture<Reply> signIn(Request request) {
    Optional<String> code = request.optionalBody().optionalText("code");
    if (code.isEmpty()) {
      AdminDoor.requireOperator(tokens, request);
    } else if (!tokens.useConsoleCode(code.get())) {
      throw new Refusal(
          Code.UNAUTHORIZED,
          "That link is used or expired. \"parlor admin console\" prints another.");
    }
    return Reply.json(
            200,
            AdminDoor.noted("Signed in to the console.").put("token", tokens.newConsoleToken()))
        .now();
  }

  CompletableFuture<Reply> signOut(Request request) {
    request.token().ifPresent(tokens::endConsole);
    return AdminDoor.done("Signed out of the console.").now();
  }
}
