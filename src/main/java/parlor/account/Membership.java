package parlor.account;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;

/**
 * What the operator has said of a person, on a roster or by hand.
 *
 * @param email in lower case
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Membership(Role role, @Nullable String group, @Nullable String email) {
  private static final Pattern UPPER_CASE = Pattern.compile("[A-Z]+");
  private static final int MAX_GROUP = 80;
  private static final int MAX_EMAIL = 254;
  private static final Pattern EMAIL = Pattern.compile("[^\\s\\h@,;<>\"]+@[^\\s\\h@,;<>\"]+");

  /** What a member may do. */
  public enum Role {
    PLAYER,
    ORGANISER;

    /** Also by the words that course systems use. Nothing means a player. */
    public static Role of(String typed) {
      return switch (Names.fold(typed)) {
        case "", "player", "student", "pupil", "learner", "participant", "member" -> PLAYER;
        case "organiser", "organizer", "teacher", "instructor" -> ORGANISER;
        default ->
            throw new Refusal(
                Code.BAD_REQUEST,
                "The role must be player or organiser, not " + Spelling.quote(typed) + ".");
      };
    }

    @JsonValue
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** From what was typed, of which each may be empty; or a refusal that says what is wrong. */
  public static Membership of(String role, String group, String email) {
    return new Membership(Role.of(role), cleanGroup(group), cleanEmail(email));
  }

  private static @Nullable String cleanGroup(String typed) {
    String group = Normalizer.normalize(typed.strip(), Normalizer.Form.NFC);
    if (group.length() > MAX_GROUP || !group.codePoints().allMatch(Spelling::isPrintable)) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "A group's name is one line of up to "
              + MAX_GROUP
              + " characters, not "
              + Spelling.quote(group)
              + ".");
    }
    return group.isEmpty() ? null : group;
  }

  private static @Nullable String cleanEmail(String typed) {
    String email = foldEmail(typed);
    if (email.isEmpty()) {
      return null;
    }
    if (email.length() > MAX_EMAIL
        || !EMAIL.matcher(email).matches()
        || !email.codePoints().allMatch(Spelling::isPrintable)) {
      throw new Refusal(Code.BAD_REQUEST, Spelling.quote(typed) + " is not one email address.");
    }
    return email;
  }

  /**
   * Only A to Z: in Unicode's lower case, another's address with a Kelvin sign would be this one.
   */
  static String foldEmail(String typed) {
    return UPPER_CASE
        .matcher(typed.strip())
        .replaceAll(letters -> letters.group().toLowerCase(Locale.ROOT));
  }

  public boolean isIn(String wanted) {
    return group != null && Names.fold(group).equals(Names.fold(wanted));
  }
}
