package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.app.config.Config;
import parlor.app.config.Installation;
import parlor.app.config.Settings;

/** No slip in a command line or a file gets the store's password printed. */
class StorePasswordTest {
  private static final String URL = "postgres://ann:s3cret@127.0.0.1:1/club";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --store.password=s3cret                   | '--store.password=[hidden]'
          --store-password s3cret                   | '--store-password', '[hidden]'
          --pasword s3cret --prot 1                 | '--prot', '1'
          store.password=s3cret                     | 'store.password=[hidden]'
          PGPASSWORD=s3cret                         | 'PGPASSWORD=[hidden]'
          --set store.password s3cret               | KEY=VALUE
          --set store.password:s3cret               | KEY=VALUE
          --set=store.password:s3cret               | KEY=VALUE
          --set store.password=my s3cret            | '[hidden]'
          --set store.password= s3cret              | '[hidden]'
          --set store.password:s3cret==             | Did you mean store.password?
          --set store.password=s3cret               | but store.url is not
          --set store.pasword=s3cret                | Did you mean store.password?
          --host --set=store.password=s3cret        | --host
          URL                                       | '[hidden]'
          --store-url=URL                           | '--store-url=[hidden]'
          --set URL                                 | KEY=VALUE
          --set URL?sslmode=require                 | There is no setting
          --set store.url:URL?sslmode=require       | There is no setting "store.url:..."
          --set store=URL                           | There is no setting "store"
          --set store.sync=URL                      | not "postgres://..."
          --data URL                                | It belongs in store.url
          --config URL                              | It belongs in store.url
          verify --data URL                         | It belongs in store.url
          export --set store.url=URL                | cannot be used
          migrate --too URL                         | '--too', '[hidden]'
          migrate URL                               | '[hidden]'
          backup URL                                | It belongs in store.url
          admin status --url URL --set admin.token=x | postgres://...
          duel --set store.password:s3cret          | KEY=VALUE
          """)
  void notInAComplaintAboutTheCommandLine(String line, String cause) {
    String[] words = line.replace(" URL", " " + URL).replaceAll("(?<=^|[=:])URL", URL).split(" ");
    assertThat(Ran.parlor((Object[]) words).cause()).contains(cause).doesNotContain("s3cret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          password: *s3cret        | quotes
          password: !s3cret!a      | quotes
          password: !!s3cret       | quotes
          password: @s3cret        | quotes
          password: "\\Us3cret00"  | quotes
          password: [s3cret]       | quotes
          password: {s3cret: a}    | quotes
          password: a: s3cret      | quotes
          `\tpassword: s3cret`     | (TAB) for indentation
          password:s3cret          | There is no setting "store"
          password=s3cret: a       | There is no setting "store.password=..."
          url: [URL]               | quotes
          url: x-URL               | must begin with postgres://
          uri: URL                 | Did you mean store.url?
          """)
  void notInAComplaintAboutTheFile(String line, String cause) throws IOException {
    Path file =
        Files.writeString(folder.resolve("p.yaml"), "store:\n  " + line.replace("URL", URL));
    assertThat(Ran.parlor("--config", file).cause()).contains(cause).doesNotContain("s3cret");
  }

  @Test
  void aLeaguePlaysOnSqliteWhateverTheFileSays() throws IOException {
    Path file = Files.writeString(folder.resolve("p.yaml"), "store.url: " + URL);
    Path data = folder.resolve("contest");
    ContestRun.league(
            "--game=tic-tac-toe house/random house/greedy", "--config", file, "--data", data)
        .expect(0);

    assertThat(data.resolve("parlor.db")).isRegularFile();
  }

  @Test
  void notInTheSettingsAsText() {
    Stream.of(
            Map.of("store.url", URL),
            Map.of("store.url", "postgres://h/club", "store.password", "s3cret"))
        .map(flags -> new Config(flags, Map.of(), null))
        .forEach(
            config ->
                assertThat(Settings.read(config) + " " + Installation.read(config))
                    .contains("/club")
                    .doesNotContain("s3cret"));
  }
}
