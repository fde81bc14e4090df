package parlor.bots.handin;

import java.nio.file.Path;
import parlor.process.core.Launch;

/**
 * A hand-in that is ready to run.
 *
 * @param language the ending of its main file
 * @param digest of the files that were handed in
 * @param folder holds all of it
 */
public record BuiltBot(Launch launch, String language, String digest, Path folder) {}
