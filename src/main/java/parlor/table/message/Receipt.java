package parlor.table.message;

import parlor.match.Match;

/**
 * A command's success: it is durable, and every read shows it.
 *
 * @param version the match's version once the command's first event had happened
 * @param match with what followed by itself in the same commit
 */
public record Receipt(long version, Match match) {}
