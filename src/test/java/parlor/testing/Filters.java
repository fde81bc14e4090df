package parlor.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Handed-in bots in Python. */
public final class Filters {
  private Filters() {}

  public static void needSandbox() {
    Needs.sandbox();
    Needs.program("python3");
  }

  /**
   * It plays its first option, after these lines. They know the question {@code q} and its number
   * {@code n}.
   */
  public static String source(String once, String eachTime) {
    return "import json, os, sys, time\n"
        + once.indent(0)
        + "for n, line in enumerate(sys.stdin):\n    q = json.loads(line)\n"
        + eachTime.indent(4)
        + "    print(json.dumps(q['options'][0]), flush=True)\n";
  }

  public static Path write(Path folder, String name, String once, String eachTime)
      throws IOException {
    return Files.writeString(folder.resolve(name + ".py"), source(once, eachTime));
  }
}
