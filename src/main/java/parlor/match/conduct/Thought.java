package parlor.match.conduct;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What Parlor measured while a bot that it runs worked out one answer.
 *
 * @param millis what its clock is charged
 * @param startUp whether its process started meanwhile, so that the time says little
 * @param stderr what it wrote there, for its owner alone
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Thought(long millis, boolean startUp, @Nullable String stderr) {}
