package dev.yarnmend.target.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yarnmend.testing.Folders;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void fileGivesItsFirstLineHoweverItWasSaved(String encoding) throws IOException {
    Path file =
        Files.writeString(
            dir.resolve("password"), "\uFEFF p\u00e4ss \r\nsecond", Charset.forName(encoding));

    assertThat(Passwords.find(file, null, "ops")).isEqualTo(" p\u00e4ss ");
  }

  @Test
  void emptyOrMissingFileIsNamed() {
    assertThatThrownBy(() -> Passwords.find(Folders.write(dir.resolve("empty"), "\n"), null, "ops"))
        .hasMessageContaining("is empty");
    assertThatThrownBy(() -> Passwords.find(dir.resolve("none"), null, "ops"))
        .hasMessageContaining("none");
  }

  @Test
  void credentialProviderIsReadAsHadoopWroteIt() throws IOException {
    Configuration configuration = new Configuration(false);
    configuration.set(
        CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH,
        "localjceks://file" + dir + "/api.jceks");
    CredentialProvider provider = CredentialProviderFactory.getProviders(configuration).get(0);
    provider.createCredentialEntry(Passwords.ALIAS, "secret".toCharArray());
    provider.flush();

    assertThat(Passwords.find(null, "jceks://file" + dir + "/api.jceks", "ops"))
        .isEqualTo("secret");
    assertThatThrownBy(() -> Passwords.find(null, "jceks://file" + dir + "/none.jceks", "ops"))
        .hasMessageContaining("has no alias yarnmend.password");
    assertThatThrownBy(() -> Passwords.find(null, "jceks://hdfs/api.jceks", "ops"))
        .hasMessageContaining("a store on this machine");
  }
}
