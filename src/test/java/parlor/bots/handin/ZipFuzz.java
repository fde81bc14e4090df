package parlor.bots.handin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.files.FileTrees;

/** Any zip gives a bot's sources or a refusal that is safe to show, and stays in its folder. */
public final class ZipFuzz {
  private static final BotBuilder.Settings SETTINGS =
      new BotBuilder.Settings(Language.BUILT_IN, 64 << 10, 0);

  private ZipFuzz() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    Path folder = Files.createTempDirectory("parlor-fuzz");
    try {
      Path zip = Files.write(folder.resolve("bot.zip"), input);
      try {
        BotSources bot = BotSources.of(HandIn.at(zip), folder.resolve("a/b/target"), SETTINGS);
        bot = bot.ending().equals("java") ? JavaSources.prepare(bot) : bot;
        assertThat(BotSources.filesIn(bot.root())).containsAll(bot.sources()).contains(bot.main());
      } catch (Refusal refusal) {
        assertThat(refusal.getMessage().codePoints().allMatch(Spelling::isPrintable)).isTrue();
      }
      assertThat(BotSources.filesIn(folder))
          .allMatch(name -> name.equals("bot.zip") || name.startsWith("a/b/target/"));
    } finally {
      FileTrees.delete(folder);
    }
  }
}
