package parlor.bots.hosted;

/**
 * One version of a hosted bot, without its code.
 *
 * @param file the name that it was uploaded under
 * @param sha256 of that file
 * @param language the ending of its main file
 */
public record Upload(
    int version,
    String game,
    String file,
    int bytes,
    String sha256,
    String language,
    long date,
    TrialResult trial) {}
