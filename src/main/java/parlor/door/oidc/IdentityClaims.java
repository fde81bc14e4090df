package parlor.door.oidc;

import com.nimbusds.openid.connect.sdk.claims.ClaimsSet;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.account.signin.ProviderSignIns;

/** Reads who a person is from claims that have been validated. */
final class IdentityClaims {
  private static final String EMAIL = "email";

  private IdentityClaims() {}

  /** Whether UserInfo has nothing to add about the email. */
  static boolean isComplete(IDTokenClaimsSet token) {
    return text(token, EMAIL) != null && verified(token) != null;
  }

  static ProviderSignIns.Identity of(IDTokenClaimsSet token, @Nullable ClaimsSet userInfo) {
    // Both come from one source, or one address could pass as verified for another.
    ClaimsSet source = userInfo != null && text(userInfo, EMAIL) != null ? userInfo : token;
    List<String> names =
        Stream.concat(Stream.of(token), Stream.ofNullable(userInfo))
            .flatMap(IdentityClaims::names)
            .distinct()
            .toList();
    return new ProviderSignIns.Identity(
        token.getIssuer() + " " + token.getSubject(),
        text(source, EMAIL),
        // Some providers send it as a string.
        String.valueOf(verified(source)).equals("true"),
        names);
  }

  /**
   * Microsoft Entra ID has a claim of its own, that the owner of the email's domain is verified.
   */
  private static @Nullable Object verified(ClaimsSet claims) {
    Object standard = claims.getClaim("email_verified");
    return standard != null ? standard : claims.getClaim("xms_edov");
  }

  /** Never a part of the email, since a name is public. */
  private static Stream<String> names(ClaimsSet claims) {
    String joined =
        Stream.of(text(claims, "given_name"), text(claims, "family_name"))
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" "));
    return Stream.of(text(claims, "name"), joined, text(claims, "preferred_username"))
        .filter(name -> name != null && !name.isEmpty());
  }

  private static @Nullable String text(ClaimsSet claims, String name) {
    return claims.getClaim(name) instanceof String text && !text.isBlank() ? text : null;
  }
}
