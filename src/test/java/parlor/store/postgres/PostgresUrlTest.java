package parlor.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class PostgresUrlTest {
  @Test
  void theDriverGetsThePasswordOutsideItsUrl() {
    PostgresUrl url =
        PostgresUrl.parse(
            "postgres://ann:s3cret@a,b:5433/club", Optional.empty(), Optional.empty());
    PGSimpleDataSource source = url.dataSource();

    assertThat(url).hasToString("postgres://a:5432,b:5433/club");
    assertThat(source.getUser()).isEqualTo("ann");
    assertThat(source.getPassword()).isEqualTo("s3cret");
    assertThat(source.getUrl())
        .startsWith("jdbc:postgresql://a:5432,b:5433/club?")
        .contains("targetServerType=primary", "hostRecheckSeconds=0", "connectTimeout=3")
        .contains("socketTimeout=10", "tcpKeepAlive=true", "ApplicationName=parlor")
        .doesNotContain("s3cret");
  }
}
