package parlor.door.oidc;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import parlor.base.Json;
import parlor.testing.Http;
import parlor.testing.Needs;

/** npm's {@code oidc-provider} on loopback. Its script describes the scenarios. */
record TestProvider(Process process, String issuer) implements AutoCloseable {
  /** It has characters that a form and the Basic scheme must escape. */
  static final String SECRET = "s3cret +/:%&";

  private static final Path FOLDER = Path.of("src/test/page");

  static TestProvider start() throws IOException {
    Path node = Needs.program("node");
    Needs.require(
        Files.exists(FOLDER.resolve("node_modules/oidc-provider")),
        "oidc-provider is not installed: run npm ci --prefix " + FOLDER);
    Process process =
        new ProcessBuilder(node.toString(), FOLDER.resolve("oidc-provider.mjs").toString())
            .redirectErrorStream(true)
            .start();
    StringBuilder output = new StringBuilder();
    for (String line; (line = process.inputReader().readLine()) != null; ) {
      if (line.startsWith("http://")) {
        return new TestProvider(process, line);
      }
      output.append(line).append('\n');
    }
    throw new AssertionError("The provider did not start:\n" + output);
  }

  /** The fields are JSON with single quotes. */
  void play(String redirectUri, String fields) {
    String scenario =
        Json.object("{" + fields.replace('\'', '"') + "}").put("redirect", redirectUri).toString();
    new Http(issuer).post("/scenario", null, scenario).expect(200);
  }

  JsonNode tokenRequests() {
    return new Http(issuer).get("/scenario").expect(200);
  }

  @Override
  public void close() {
    process.destroy();
  }
}
