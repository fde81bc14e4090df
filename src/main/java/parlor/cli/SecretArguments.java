package parlor.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import parlor.base.Spelling;

/** Keeps passwords out of the complaints about a command line, which quote its arguments. */
final class SecretArguments {
  /** A flag or a key that names a secret, however it is misspelt, and the value that it has. */
  private static final Pattern NAMED =
      Pattern.compile(
          "(?is)(?:--set=)?(?=-|\\w+[._=])[\\w.-]*?(?:pas+w|pwd|pass\\b|secret|token)\\w*(?:\\W(.*))?");

  private SecretArguments() {}

  static String hide(String complaint, List<String> arguments) {
    List<String> secrets = new ArrayList<>();
    // A password with spaces and no quotes goes on until the next flag.
    boolean inSecret = false;
    for (String argument : arguments) {
      Matcher named = NAMED.matcher(argument);
      Matcher url = Spelling.DATABASE_URL.matcher(argument);
      if (named.matches()) {
        inSecret = true;
        secrets.add(named.group(1) == null ? "" : named.group(1));
      } else if (url.find()) {
        inSecret = true;
        secrets.add(argument.substring(url.start()));
      } else if (argument.matches("(?s)--[a-z][a-z-]*(=.*)?")) {
        inSecret = false;
      } else if (inSecret) {
        secrets.add(argument);
      }
    }
    secrets.removeIf(String::isEmpty);
    secrets.sort(Comparator.comparing(String::length).reversed());
    String hidden = complaint;
    for (String secret : secrets) {
      hidden = hidden.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", "[hidden]");
    }
    return hidden;
  }
}
