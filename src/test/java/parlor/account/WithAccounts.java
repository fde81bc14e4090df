package parlor.account;

import com.fasterxml.jackson.databind.JsonNode;
import parlor.door.WithServer;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;

/** What tests of accounts ask of a server. Single quotes stand for double ones. */
public abstract class WithAccounts extends WithServer {
  protected static final String PASSWORD = "tea at four";
  protected static final String FOR_TWO =
      "{'game': 'tic-tac-toe', 'seats': ['open', 'open'], 'private': false}";

  protected Http.Answer post(String path, String token, String body) {
    return http.post(path, token, body == null ? null : body.replace('\'', '"'));
  }

  protected Http.Answer delete(String path, String token) {
    return http.send("DELETE", path, token, null);
  }

  protected JsonNode admin(String route, String body) {
    return post("/admin/" + route, server.operatorToken(), body).expect(200);
  }

  protected JsonNode me(String token) {
    return http.get("/api/me", token).expect(200);
  }

  protected String code(String token) {
    return post("/api/sign-in/links", token, null).expect(201).path("code").asText();
  }

  protected Http.Answer use(String code) {
    return post("/api/sign-in", null, "{'code': '" + code + "'}");
  }

  protected String anotherDevice(String token) {
    return token(use(code(token)).expect(200));
  }

  protected String bot(String ownerToken, String name) {
    return token(
        post(
                "/bot/register",
                ownerToken,
                "{'team': 'club', 'name': '" + name + "', 'games': ['tic-tac-toe']}")
            .expect(201));
  }

  protected HttpSeat seat(String token, String body) {
    return HttpSeat.of(http, post("/api/games", token, body).expect(200));
  }

  protected LineClient telnet() {
    return LineClient.telnet(server.telnetPort()).hello();
  }

  protected static String token(JsonNode reply) {
    return reply.path("token").asText();
  }
}
