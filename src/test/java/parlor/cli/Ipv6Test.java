package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.net.http.Site;
import parlor.store.sqlite.DataFolder;
import parlor.testing.Needs;
import parlor.testing.StarterBot;
import parlor.testing.TestServer;

class Ipv6Test {
  @TempDir Path folder;

  @Test
  void everyClientGetsInAtTheAddressThatTheServerGives() throws IOException {
    NetworkInterface loopback =
        NetworkInterface.getByInetAddress(InetAddress.getAllByName("::1")[0]);
    Needs.require(loopback != null, "there is no IPv6 loopback");
    Path data = folder.resolve("data");
    try (TestServer server = new TestServer(data, "host=0:0::1%" + loopback.getName())) {
      String url = Files.readString(DataFolder.urlIn(data)).strip();
      assertThat(url).isEqualTo("http://[::1]:" + server.httpPort());
      for (String spelling :
          List.of(
              "::1",
              "0:0:0:0:0:0:0:1",
              "::1%25" + loopback.getName(),
              "::1%" + loopback.getName())) {
        assertThat(
                Ran.parlor("admin", "--data", data, "--url", url.replace("::1", spelling), "status")
                    .said())
            .contains("Running matches: 0");
      }
      for (String script : List.of(StarterBot.PYTHON, StarterBot.JAVASCRIPT)) {
        try (StarterBot bot =
            new StarterBot(StarterBot.script(script), folder, url, null, "tic-tac-toe")) {
          bot.awaitOutput("won|lost|drawn");
        }
      }
    }
  }

  @Test
  void onlyALinkLocalAddressKeepsItsZone() throws IOException {
    assertThat(Site.inUrl(InetAddress.getByName("fe80::7%2"))).isEqualTo("[fe80::7%252]");
    assertThat(Site.inCommand(InetAddress.getByName("2001:db8::7%2"))).isEqualTo("2001:db8::7");
  }
}
