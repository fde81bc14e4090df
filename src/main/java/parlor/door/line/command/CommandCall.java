package parlor.door.line.command;

import parlor.door.line.session.LineSession;
import parlor.match.Ids;
import parlor.net.json.Fields;

/**
 * A request on its way to its command.
 *
 * @param match the id of the match that it names, or {@link Ids#NONE}
 */
record CommandCall(LineConnection client, String command, long match, Fields data) {
  /** The caller's, in a command that needs a login. */
  LineSession session() {
    return client.session().orElseThrow();
  }
}
