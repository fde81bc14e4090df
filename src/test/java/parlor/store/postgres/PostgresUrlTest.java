package parlor.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Random;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;
import parlor.base.StartFailure;
import parlor.testing.Manual;
import parlor.testing.Postgres;

class PostgresUrlTest {
  private static PostgresUrl parse(String url) {
    return PostgresUrl.parse(url, Optional.of("other"), Optional.empty());
  }

  @Test
  void theDriverGetsThePasswordsOutsideItsUrl() {
    PGSimpleDataSource source =
        parse("postgres://ann:s3cret@a,b:5433/club?sslpassword=k3y").dataSource();

    assertThat(source.getUser()).isEqualTo("ann");
    assertThat(source.getPassword()).isEqualTo("s3cret");
    assertThat(source.getUrl())
        .startsWith("jdbc:postgresql://a:5432,b:5433/club?")
        .contains("targetServerType=primary", "hostRecheckSeconds=0", "connectTimeout=3")
        .contains("socketTimeout=10", "tcpKeepAlive=true", "ApplicationName=parlor")
        .doesNotContain("s3cret", "k3y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:postgresql://db.example.org/club           | db.example.org:5432/club
          jdbc:postgresql:club                            | localhost:5432/club
          jdbc:postgresql://h/my+club                     | h:5432/my club
          postgresql://h:6543/my%20club+/                 | h:6543/my club+
          POSTGRES://my_db:/club?                         | my_db:5432/club
          postgresql+psycopg2://ann@h/club                | h:5432/club
          postgres://ann@h                                | h:5432/ann
          postgres://h/                                   | h:5432/other
          postgres:///club                                | localhost:5432/club
          postgres://a:1,b,c:3/club                       | a:1,b:5432,c:3/club
          postgres://ann:x@[::1]:1,[2001:db8::7]/club     | [::1]:1,[2001:db8::7]:5432/club
          postgres://?host=a,::1&port=1,2&dbname=club     | a:1,[::1]:2/club
          postgres://h:1/club?user=ann@h&password=a@b     | h:1/club
          """)
  void findsTheHostsAndTheDatabase(String url, String shown) {
    assertThat(parse(url)).hasToString("postgres://" + shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p@ss",
        "a/b",
        "a#b",
        "a?b",
        "a:b",
        "100%",
        "%zz%41",
        "%e9",
        "a+b=",
        "12/34",
        "a b",
        "p@s/s@",
        "x?y=z",
        "a&b",
        "@/#?:%",
        "pässwörd",
        "[a]",
        "1234"
      })
  void takesAPasswordAsItWasPastedOrEscaped(String password) {
    String escaped = URLEncoder.encode(password, UTF_8).replace("+", "%20");
    for (String url :
        new String[] {
          "postgres://ann:" + password + "@h/club",
          "jdbc:postgresql://ann:" + password + "@h:5432/club?sslmode=require",
          "postgres://ann:" + escaped + "@h/club",
          "postgres://h/club?user=ann&password=" + escaped
        }) {
      assertThat(parse(url)).hasToString("postgres://h:5432/club");
      assertThat(parse(url).dataSource().getUser()).isEqualTo("ann");
      assertThat(parse(url).dataSource().getPassword()).as(url).isEqualTo(password);
    }
  }

  @Test
  void readsTheManualsExamples() throws IOException {
    Manual manual = new Manual("postgresql.md", 0);
    assertThat(manual.blocks("text urls").get(0).lines().map(url -> parse(url).toString()))
        .containsExactly(
            "postgres://db.example.org:5432/parlor",
            "postgres://[2001:db8::7]:5433/parlor",
            "postgres://db1.example.org:5432,db2.example.org:5432/parlor?currentSchema=club");
  }

  @Test
  void theSettingsFillInWhatTheUrlLacks() {
    PGSimpleDataSource source =
        PostgresUrl.parse("postgres://ann@srv@h/club", Optional.of("bob"), Optional.of("a%41"))
            .dataSource();
    assertThat(source.getUser()).isEqualTo("ann@srv");
    assertThat(source.getPassword()).isEqualTo("a%41");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://h/d?sslmode=require&channel_binding=require | channelBinding   | require
          postgres://h/d?sslMode=Verify-Full                     | sslmode          | verify-full
          postgres://h/d?ssl=true                                | sslmode          | require
          jdbc:postgresql://h/d?ssl                              | ssl              | true
          postgres://h/d?sslmode=require&sslrootcert=/ca.pem     | sslmode          | verify-ca
          postgres://h/d?sslrootcert=%2Fetc%2Fca.pem             | sslrootcert      | /etc/ca.pem
          postgres://h/d?sslrootcert=system                      | sslmode          | verify-full
          postgres://h/d?connect_timeout=15                      | connectTimeout   | 15
          postgres://h/d?target_session_attrs=read-write         | targetServerType | primary
          postgres://h/d?target_session_attrs=any                | targetServerType | any
          postgres://h/d?application_name=a+b                    | ApplicationName  | a+b
          postgres://h/d?options=-c%20a%3Db                      | options          | -c a=b
          jdbc:postgresql://h/d?options=-c+a=b                   | options          | -c a=b
          postgres://h/d?schema=club&&keepalives=0&              | currentSchema    | club
          jdbc:postgresql://h/d?socketTimeout=60                 | socketTimeout    | 60
          """)
  void readsTheParametersOfTheDriverAndOfLibpq(String url, String property, String value)
      throws SQLException {
    assertThat(parse(url).dataSource().getProperty(property)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mysql://ann:s3cret@h/d                                    | must begin with postgres://
          host=h password=s3cret                                    | must begin with postgres://
          postgres://ann:s3cret/d                                   | is not of the form
          postgres://ann:s3cret@::1/d                               | [brackets]
          postgres://ann:s3cret@h/d/e                               | is not of the form
          postgres://ann:s3cret@h:99999/d                           | port that is not from 1
          postgres://ann:s3cret@a,,b/d                              | must name each host
          postgres://ann:s3cret@/d?host=/run/postgresql             | Unix socket
          postgres://ann:s3cret@h/d?sslmod=require                  | "sslmod". Did you mean sslmode?
          postgres://ann:s3cret@h/d?sslmode=required                | one of disable, allow, prefer, require
          postgres://ann:s3cret@h/d?sslmode=                        | wrong sslmode
          postgres://ann:s3cret@h/d?ssl=yes                         | one of true, false
          postgres://ann:s3cret@h/d?sslmode=require?a=b             | wrong sslmode
          postgres://ann:s3cret@h/d?sslmode:require                 | is not of the form
          postgres://ann:s3cret@h/d?connect_timeout=5s              | a whole number
          postgres://ann:s3cret@h/d?pgbouncer=true                  | "pgbouncer". Leave it out.
          postgres://ann:s3cret@h/d?preferQueryMode=simple          | with which Parlor cannot work
          postgres://h/d?sslrootcert=system&sslmode=require         | verify-full with sslrootcert=system
          postgres://h:1/d?pasword=a@s3cret                         | its number 1. Did you mean password?
          postgres://h/d?password=a&s3cret                          | its number 2
          postgres://ann:12?s3cret=a@h/d                            | can be read in two ways
          jdbc:postgresql://h/d&user=ann&password=s3cret            | a ? before the first parameter
          jdbc:postgresql://h/d?user=ann;Password=s3cret            | an & before each other
          jdbc:postgresql://h/d?sslrootcert=ca.pem?password=s3cret  | an & before each other
          """)
  void refusesWithTheCauseAndNoPassword(String url, String cause) {
    assertThatThrownBy(() -> parse(url))
        .isInstanceOf(StartFailure.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }

  @Test
  void noPasswordMadeOfAUrlsOwnSignsIsShown() {
    String[] pieces = "@ / ? # : % & = , [ ] 1 a %40 user sslmode=".split(" ", -1);
    Random random = new Random(21);
    for (int i = 0; i < 2_000; i++) {
      StringBuilder password = new StringBuilder();
      random.ints(i % 7, 0, pieces.length).forEach(piece -> password.append(pieces[piece]));
      PostgresUrlFuzz.fuzzerTestOneInput(password.toString().getBytes(UTF_8));
    }
  }

  @Test
  void anErrorOfTheDatabaseQuotesNoRow() {
    try (Postgres database = Postgres.newDatabase()) {
      Jdbi jdbi = Jdbi.create(parse(database.url()).dataSource());
      jdbi.useHandle(handle -> handle.execute("CREATE TABLE t (seed text, n int NOT NULL)"));

      assertThatThrownBy(
              () -> jdbi.useHandle(h -> h.execute("INSERT INTO t VALUES (reverse('terces'))")))
          .rootCause()
          .hasMessageContaining("not-null")
          .hasMessageNotContaining("secret");
    }
  }
}
