package parlor.app.config;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The variables by which Kubernetes and Docker tell a container of its neighbours. For a service
 * named parlor-http they look like settings: {@code PARLOR_HTTP_PORT=tcp://10.0.0.1:8080}.
 */
final class ServiceLinks {
  private static final Pattern LINK =
      Pattern.compile(
          "\\w+_(SERVICE_HOST=|SERVICE_PORT(_\\w+)?=\\d+$|PORT=(tcp|udp|sctp)://"
              + "|PORT_\\d+_(TCP|UDP|SCTP)\\w*=|NAME=/).*");

  private ServiceLinks() {}

  static Map<String, String> leaveOut(Map<String, String> environment) {
    Map<String, String> rest = new HashMap<>(environment);
    rest.keySet()
        .removeIf(
            name ->
                LINK.matcher(name + "=" + environment.get(name)).matches()
                    || isOfLinkedContainer(name, environment));
    return rest;
  }

  /** Docker passes on a linked container's own variables as {@code <alias>_ENV_<name>}. */
  private static boolean isOfLinkedContainer(String name, Map<String, String> environment) {
    int end = name.indexOf("_ENV_");
    return end > 0 && environment.containsKey(name.substring(0, end) + "_NAME");
  }
}
