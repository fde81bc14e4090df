package parlor.bots.hosted;

/**
 * How an upload did against the house.
 *
 * @param result {@code win}, {@code draw}, {@code loss}, or {@code unfinished} for a slow thinker
 * @param watchToken opens the match, which is private
 */
public record TrialResult(long match, String result, String watchToken) {}
