package parlor.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parlor.bots.hosted.TrialResult;
import parlor.bots.hosted.Upload;
import parlor.bots.hosted.UploadStore;
import parlor.match.Player;

/** The versions of hosted bots, with their files. */
class UploadsContractTest extends StoreCase {
  private static UploadStore.Stored version(int version, int bytes) {
    byte[] content = new byte[bytes];
    new Random(version).nextBytes(content);
    TrialResult trial = new TrialResult(1, "win", "token");
    return new UploadStore.Stored(
        new Upload(version, GAME, "bot\0.zip", bytes, "sha", "py", 10, trial), content);
  }

  private void add(String bot, int... versions) {
    IntStream.of(versions).forEach(each -> store.uploads().add(bot, version(each, 10)).join());
  }

  private List<Integer> versionsOf(String bot) {
    return store.uploads().of(bot).join().stream().map(Upload::version).toList();
  }

  @Test
  void aFileComesBackByteForByte() {
    assertThat(store.uploads().totalBytes().join()).isZero();
    List<UploadStore.Stored> all = List.of(version(1, 0), version(2, 5 << 20));
    all.forEach(stored -> store.uploads().add("robo", stored).join());
    restart();
    for (UploadStore.Stored stored : all) {
      UploadStore.Stored read =
          store.uploads().read("robo", stored.upload().version()).join().orElseThrow();
      assertThat(read.upload()).isEqualTo(stored.upload());
      assertThat(read.content()).isEqualTo(stored.content());
    }
    assertThat(store.uploads().read("robo", 3).join()).isEmpty();
    assertThat(store.uploads().totalBytes().join()).isEqualTo(5 << 20);
  }

  @Test
  void aVersionReplacesItselfAndLaterOnes() {
    add("robo", 1, 2, 3, 2);
    add("rival", 3);
    assertThat(versionsOf("robo")).containsExactly(2, 1);
    assertThat(store.uploads().totalBytes().join()).isEqualTo(30);
  }

  @Test
  void versionsGoOneByOneOrWithTheirBot() {
    add("robo", 1, 2, 3);
    add("rival", 1, 2);
    store.uploads().delete("robo", List.of(1, 3, 9)).join();
    store.uploads().delete("robo", List.of()).join();
    assertThat(versionsOf("robo")).containsExactly(2);
    store.forgetHistory(List.of(Player.run("robo", "lab/robo", 2))).join();
    assertThat(versionsOf("robo")).isEmpty();
    assertThat(versionsOf("rival")).containsExactly(2, 1);
  }
}
