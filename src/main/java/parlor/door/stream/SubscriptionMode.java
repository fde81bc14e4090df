package parlor.door.stream;

/** How much of a table a subscription carries. */
public enum SubscriptionMode {
  OVERVIEW,
  FOCUS
}
