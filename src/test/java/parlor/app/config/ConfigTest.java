package parlor.app.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;
import parlor.app.Server;
import parlor.base.StartFailure;
import parlor.testing.Manual;
import parlor.testing.ManualTime;

class ConfigTest {
  @TempDir Path folder;

  private Path file(byte[] content) throws IOException {
    return Files.write(folder.resolve("parlor.yaml"), content);
  }

  private static Settings read(Config config) {
    Settings settings = Settings.read(config);
    config.rejectUnknownKeys();
    return settings;
  }

  private Settings readFile(String content) throws IOException {
    return read(new Config(Map.of(), Map.of(), file(content.getBytes(UTF_8))));
  }

  @Test
  void readsTheManualsSettingsForAReplica() throws IOException {
    Settings settings = readFile(new Manual("postgresql.md", 0).blocks("yaml replica").get(0));
    PGSimpleDataSource source = settings.store().url().orElseThrow().dataSource();
    assertThat(source.getServerNames()).containsExactly("db1.example.org", "db2.example.org");
    assertThat(source.getPassword()).isEqualTo("choose-your-own");
  }

  @Test
  void aFlagBeatsTheEnvironmentWhichBeatsTheFile() throws IOException {
    Path file = file("http-port: 1\ntelnet-port: 1\nhouse.pace: 1s".getBytes(UTF_8));
    Settings settings =
        read(
            new Config(
                Map.of("http-port", "3"),
                Map.of("PARLOR_HTTP_PORT", "2", "PARLOR_TELNET_PORT", "2", "PARLOR_URL", "a bot's"),
                file));
    assertThat(settings.network().httpPort()).isEqualTo(3);
    assertThat(settings.network().telnetPort()).isEqualTo(2);
    assertThat(settings.house().pace()).hasSeconds(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "limits:\n  live-matches: 1000\n",
        "\ufefflimits.live-matches: 1000",
        "# Ours\r\nlimits:\r\n  live-matches: \"1000\"  # plenty\r\n",
        "---\nlimits: {live-matches: 1_000}\nstore:\n",
        "limits.live-matches: 1,000",
        "limits.live-matches: 01000",
        "limits.connections: &many 1000\nlimits.live-matches: *many",
        "host: 127.0.0.1\n---\nlimits.live-matches: 1000\n---\n"
      })
  void readsAFileAsPeopleSaveIt(String content) throws IOException {
    assertThat(readFile(content).tables().liveMatches()).isEqualTo(1_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0123456701234567", "1234567890123456789012345678e901", "1.50", "on"})
  void aValueStaysAsItWasTyped(String typed) throws IOException {
    Settings settings =
        readFile("admin.token: " + typed + "\ngames.nim.command: [run, " + typed + "]");
    assertThat(settings.adminToken()).contains(typed);
    assertThat(settings.games().get("nim").command()).containsExactly("run", typed);
    assertThat(Config.words("[run, " + typed + "]")).containsExactly("run", typed);
  }

  @Test
  void readsWhatPowerShellSavesAndNamesAnEncodingThatItCannotRead() throws IOException {
    String content = "# Zoë's\r\nhttp-port: 81\r\n";
    Path wide = file(("\ufeff" + content).getBytes(UTF_16LE));
    assertThat(read(new Config(Map.of(), Map.of(), wide)).network().httpPort()).isEqualTo(81);
    Path latin = file(content.getBytes(ISO_8859_1));
    assertThatThrownBy(() -> new Config(Map.of(), Map.of(), latin))
        .hasMessageEndingWith("save it as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "# Nothing yet\n", "\ufeff"})
  void anEmptyFileGivesTheDefaults(String content) throws IOException {
    assertThat(readFile(content)).isEqualTo(read(new Config(Map.of(), Map.of(), null)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          house.pase: 1s                    | Did you mean house.pace?
          games.conect4.turn-limit: 1s      | Did you mean games.connect4.turn-limit?
          house.pace: 600                   | house.pace must be a duration
          tables.abandon-after: 0s          | above zero
          http-port: 70000                  | from 0 to 65535, not "70000"
          http-port: [1]                    | http-port must be a whole number
          store.sync: never                 | power-loss or process-crash
          tables.perpetual: [shogi]         | tables.perpetual must be a list from
          http.public-url: example.org      | such as https://
          http.public-url: http://a/b?c     | such as https://
          http.public-url: http://a/b%2Fc   | such as https://
          data: ""                          | data must be a folder
          http.trusted-proxies: proxy.lan   | addresses or ranges
          games.My_Game.command: run        | A game's id
          a: 1\\nb: [\\n                    | line 3
          host: a\\n\\tdata: b              | line 2
          host: a\\nhost: b                 | line 2
          house.pace: 1s\\nhouse: {pace: 0} | twice
          http: &all {again: *all}          | contain itself
          host:\u00a0a\\ndata: b            | line 1: it has a no-break space
          http:\\n\u00a0 public-url: none   | line 2: it has a no-break space
          just words                        | must hold lines
          """)
  void namesWhatIsWrongInOneLine(String content, String cause) {
    assertThatThrownBy(() -> readFile(content.translateEscapes()))
        .isInstanceOf(StartFailure.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARLOR", "PARLOR_HTTP", "PARLOR_TELNET", "PARLOR_BOTS", "PARLOR_GAMES"})
  void whatAPlatformSaysOfAServiceIsNoSetting(String service) {
    Map<String, String> environment = new TreeMap<>();
    """
    SERVICE_HOST=10.0.0.1
    SERVICE_PORT=80
    SERVICE_PORT_WEB_UI=80
    PORT=tcp://10.0.0.1:80
    PORT_80_TCP=tcp://10.0.0.1:80
    PORT_80_TCP_PROTO=tcp
    PORT_80_TCP_PORT=80
    PORT_53_UDP_ADDR=10.0.0.1
    NAME=/web/parlor
    ENV_RUN_COMMAND=nginx
    """
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(variable -> environment.put(service + "_" + variable[0], variable[1]));
    assertThat(read(new Config(Map.of(), environment, null)))
        .isEqualTo(read(new Config(Map.of(), Map.of(), null)));
  }

  @Test
  void readsVariablesAsEnvFilesAndTemplatesLeaveThem() throws IOException {
    Map<String, String> environment =
        Map.of(
            "PARLOR_DATA", "\"/srv/my games\"\r",
            "PARLOR_HTTP_PORT", "",
            "PARLOR_TELNET_PORT", "''",
            "PARLOR_HOST", "'[::1]'",
            "PARLOR_ADMIN_TOKEN", "\"secret\"",
            "PARLOR_TABLES_PERPETUAL", "",
            "PARLOR_HTTP_PUBLIC_URL", "'https://example.org//jeux/été/'",
            "PARLOR_HTTP_ALLOWED_ORIGINS", "\"https://a.example:443/club/, http://b.example:81\"",
            "PARLOR_GAMES_NIM_COMMAND", "\"/srv/my games/nim\"\r");
    Settings settings =
        read(new Config(Map.of(), environment, file("http-port: 81".getBytes(UTF_8))));
    assertThat(settings.data()).isEqualTo(Path.of("/srv/my games"));
    assertThat(settings.network().httpPort()).isEqualTo(81);
    assertThat(settings.network().telnetPort()).isEqualTo(7789);
    assertThat(settings.network().host().getAddress()).hasSize(16);
    assertThat(settings.adminToken()).contains("secret");
    assertThat(settings.perpetual()).isEmpty();
    assertThat(settings.network().site().publicUrl().orElseThrow())
        .hasToString("https://example.org/jeux/%C3%A9t%C3%A9");
    assertThat(settings.network().site().allowedOrigins())
        .containsExactly("https://a.example", "http://b.example:81");
    assertThat(settings.games().get("nim").command()).containsExactly("/srv/my games/nim");
  }

  @Test
  void aMisspeltVariableStopsTheStart() {
    assertThatThrownBy(() -> read(new Config(Map.of(), Map.of("PARLOR_HOUSE_PASE", "1s"), null)))
        .hasMessageContaining("Did you mean PARLOR_HOUSE_PACE?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"python3 'my nim.py'", "python3  \"my nim.py\"", "[python3, my nim.py]"})
  void aCommandIsAListOrOneLine(String command) {
    Settings settings =
        read(new Config(Map.of(), Map.of("PARLOR_GAMES_MY_NIM_COMMAND", command), null));
    assertThat(settings.games().get("my-nim").command()).containsExactly("python3", "my nim.py");
  }

  @Test
  void theSampleFileShowsEveryKeyWithItsDefault() {
    Config config =
        new Config(
            Map.of("data", folder.toString(), "http-port", "0", "telnet-port", "0"),
            Map.of(),
            null);
    new Server(config, new ManualTime()).close();
    Map<String, String> expected = new TreeMap<>(config.defaults());
    expected.keySet().removeIf(key -> key.startsWith("games.") && !key.contains(".tic-tac-toe."));
    Map<String, String> shown = new TreeMap<>();
    ConfigFile.read(Path.of("config", "parlor.yaml"))
        .forEach(
            (key, value) ->
                shown.put(
                    key,
                    value.isArray()
                        ? value.valueStream().map(JsonNode::asText).toList().toString()
                        : value.asText()));
    assertThat(shown).isEqualTo(expected);
  }
}
