package parlor.door.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import parlor.base.Resources;
import parlor.base.Tokens;

/** A name for one of the page's modules that changes with it, and with all that it imports. */
final class ModuleDigest {
  private static final Pattern IMPORT = Pattern.compile(" from \"(\\.[^\"]+)\";");
  private static final int LENGTH = 16;

  private ModuleDigest() {}

  static String of(String module) {
    return of(module, name -> new String(Resources.read("page/" + name), UTF_8));
  }

  static String of(String module, UnaryOperator<String> read) {
    Map<URI, String> sources = new TreeMap<>();
    collect(URI.create(module), read, sources);
    return Tokens.hash(String.join("", sources.values())).substring(0, LENGTH);
  }

  private static void collect(URI module, UnaryOperator<String> read, Map<URI, String> sources) {
    if (!sources.containsKey(module)) {
      String source = read.apply(module.toString());
      sources.put(module, source);
      IMPORT
          .matcher(source)
          .results()
          .forEach(found -> collect(module.resolve(found.group(1)), read, sources));
    }
  }
}
