package parlor.door.line.words;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import parlor.base.Spelling;

/** What a line of plain words can begin with, in the order in which {@code help} lists it. */
enum Verb {
  NAME("NAME", "say who you are", "nick"),
  PLAY("GAME [OPPONENT]", "play a bot, or challenge a person", "challenge"),
  WAIT("GAME", "wait for anyone. Add a clock such as 3+2, or: in ROOM", "seek"),
  JOIN("LINK or CODE", "take a seat at a table, or enter a tournament"),
  WATCH("[MATCH]", "list the live matches, or watch one", "observe"),
  LEAVE("", "stop waiting or watching", "cancel", "stop", "unwatch"),
  GAMES("", "list the games and their bots", "list"),
  WHO("", "list who is here"),
  RULES("[GAME]", "read how a game is played"),
  BOARD("", "see the board again", "look"),
  UNDO("", "take back your move against the house", "takeback"),
  RESIGN("", "give up", "forfeit"),
  REMATCH("", "play the last opponent again", "again"),
  ACCEPT("[NAME]", "take a challenge or a rematch"),
  DECLINE("[NAME]", "turn one down"),
  TOURNAMENTS("", "list the tournaments that you can enter"),
  ASK("", "ask into the tournament that refused you"),
  STANDINGS("", "see how your tournament stands"),
  CODE("CODE", "sign in to your account with a sign-in code", "login", "signin", "password"),
  BACK("CODE", "come back after a drop", "resume", "reconnect"),
  HELP("", "see this list", "?", "commands"),
  QUIT("", "hang up", "exit", "bye", "logout");

  /** A shorter text is near too many words. */
  private static final int MIN_MISSPELT = 3;

  private final String arguments;
  private final String purpose;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> spellings;

  Verb(String arguments, String purpose, String... synonyms) {
    this.arguments = arguments;
    this.purpose = purpose;
    spellings =
        Stream.concat(Stream.of(name().toLowerCase(Locale.ROOT)), Arrays.stream(synonyms)).toList();
  }

  static Optional<Verb> spelt(String typed) {
    return Arrays.stream(values()).filter(word -> word.spellings.contains(typed)).findFirst();
  }

  static Optional<String> nearest(String typed) {
    return typed.length() < MIN_MISSPELT
        ? Optional.empty()
        : Spelling.nearest(typed, Arrays.stream(values()).map(Verb::spelling).toList());
  }

  String spelling() {
    return spellings.get(0);
  }

  String helpLine() {
    return "  %-22s %s".formatted(spelling() + " " + arguments, purpose);
  }
}
