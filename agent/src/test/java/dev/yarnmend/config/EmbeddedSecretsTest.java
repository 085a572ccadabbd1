package dev.yarnmend.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedSecretsTest {
  /** Each with %s for the secret, and with a neighbour that rules must still see. */
  private static final List<String> PLACES =
      List.of(
          "-Dssl.trustStorePassword=%s -Xmx1g",
          "-Xmx1g -Dssl.password='%s'",
          "-Xmx1g --password %s",
          "-Xmx1g -Ddb=mysql://app:%s@db/app",
          "-Dout=s3a://AKIA:%s@bucket/logs -Xmx1g",
          "-Xmx1g -Dcache=redis://:%s@cache",
          "-Xmx1g -Dmail=smtp://ana@corp:%s@mail",
          "hdfs://nn:8020/-Xmx1g,s3a://AKIA:%s@bucket",
          "DB_PASSWORD=%s,OPTS=-Xmx1g",
          "OPTS=-Xmx1g,AWS_SESSION_TOKEN=%s",
          "-Xmx1g -Durl=jdbc:sqlserver://db;user=a;pwd=%s",
          "-Xmx1g -Dlogs=https://store/a?sv=1&sig=%s",
          "-Xmx1g -Ddb=jdbc:oracle:thin:app/%s@db",
          "sasl:-Xmx1g,digest:rm:%s",
          "-Xmx1g -Dapi-key=%s",
          "-Xmx1g -DauthToken=%s",
          "-Xmx1g -Dtoken=%s",
          "-Xmx1g -DdbPass=%s",
          "-Xmx1g -Dpwd=%s",
          "DB_PASS=%s, OPTS=-Xmx1g",
          "-Xmx1g -keypass %s",
          "-Xmx1g -Du=https://store/a?X-Amz-Signature=%s",
          "-Xmx1g -Dproxy=app:%s@proxy:3128",
          "{\"opts\":\"-Xmx1g\",\"password\":\"%s\"}");

  @Test
  void noPartOfASecretSurvivesWhateverItHoldsAndWhereverItStands() {
    for (String place : PLACES) {
      for (String middle :
          "@ / , : ; & = # ? % + \\ $ < > ( ) [ ] { } * | :// @@ ,, == /@ ' \" é".split(" ")) {
        String value = place.formatted("Head" + middle + "Tail");
        assertThat(Secrets.withoutSecrets("a.opts", value))
            .as(value)
            .doesNotContain("Head", "Tail")
            .contains("-Xmx1g");
        assertThat(Secrets.mask("cannot use " + value)).as(value).doesNotContain("Head", "Tail");
        assertThat(
                Secrets.maskXml(
                    XmlDocument.of(Path.of("a.xml"), Map.of("a.opts", value)).source().text()))
            .as(value)
            .doesNotContain("Head", "Tail")
            .contains("a.opts");
        assertThat(Secrets.holdsSecret("a.opts", Secrets.withoutSecrets("a.opts", value))).isTrue();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Dpassword=\"Head Tail\" -Xmx1g",
        "\"-Dpassword=Head Tail\" -Xmx1g",
        "-Dpassword=Head\\ Tail -Xmx1g",
        "DB_PASSWORD=Head Tail,A=-Xmx1g",
        "DB_PASSWORD=Head\nTail,A=-Xmx1g",
        "mysql://app:Head Tail@db -Xmx1g",
        "mysql://app:Head@x Tail@db -Xmx1g",
        "PGPASSWORD=Head,Tail=x,A=-Xmx1g",
        "s3a://AKIA:123/HeadTail@bucket -Xmx1g",
        "https://HeadTail@git/a -Xmx1g",
        "Authorization: Bearer HeadTail,A=-Xmx1g"
      })
  void blanksAndDigitsDoNotEndOrDisguiseOne(String value) {
    assertThat(Secrets.withoutSecrets("a.opts", value))
        .doesNotContain("Head", "Tail")
        .contains("-Xmx1g");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hdfs://nn:8020/a,wasb://logs@account/b",
        "http://rm:8088 -Dprincipal=yarn/_HOST@REALM",
        "http://${host}:${port}/a yarn@REALM",
        "http://[::1]:8088/a",
        "-Dsdk.credentialsMode=instance",
        "USE_CREDENTIALS=false,A=b",
        "u:ana@corp:etl",
        "IMAGE=app:1@sha256:12ab",
        "-Dbypass=1",
        "-Dssl.password.file=/etc/word",
        "PWD=/tmp,HADOOP_TOKEN_FILE_LOCATION=/a",
        "-Djava.security.auth.login.config=/etc/jaas.conf"
      })
  void ordinaryValueStaysWhole(String value) {
    assertThat(Secrets.holdsSecret("a.opts", value)).isFalse();
    assertThat(Secrets.mask(value)).isEqualTo(value);
  }

  @Test
  void messageKeepsItsWordsAroundAQuotedValue() {
    assertThat(Secrets.mask(Secrets.withoutSecrets("a.env", "DB_PASSWORD=x") + " is appended"))
        .isEqualTo("DB_PASSWORD=[hidden] is appended");
  }
}
