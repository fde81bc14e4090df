package parlor.account;

/** Names one device of one account. */
public record DeviceId(String account, int number) {}
