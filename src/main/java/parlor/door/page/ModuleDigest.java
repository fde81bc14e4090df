package parlor.door.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import parlor.base.Resources;
import parlor.base.Tokens;

/** A name for one of the page's modules that changes with it, and with all that it imports. */
final class ModuleDigest {
  private static final Pattern IMPORT = Pattern.compile(" from \"(\\.[^\"]+)\";");
  private static final int LENGTH = 16;

  private ModuleDigest() {}

  static String of(String module) {
    Map<URI, String> sources = new TreeMap<>();
    collect(URI.create(module), sources);
    return Tokens.hash(String.join("", sources.values())).substring(0, LENGTH);
  }

  private static void collect(URI module, Map<URI, String> sources) {
    if (!sources.containsKey(module)) {
      String source = new String(Resources.read("page/" + module), UTF_8);
      sources.put(module, source);
      IMPORT.matcher(source).results().forEach(m -> collect(module.resolve(m.group(1)), sources));
    }
  }
}
