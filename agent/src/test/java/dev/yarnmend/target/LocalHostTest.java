package dev.yarnmend.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.yarnmend.cluster.Host;
import dev.yarnmend.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalHostTest {
  private final Host host = new LocalHost(Map.of());

  @TempDir Path dir;

  @Test
  void folderThatIsYetToBeMadeHasItsParentsDisk() throws IOException {
    assertThat(host.disk(dir + "/yarn/local").totalMb)
        .isEqualTo(Files.getFileStore(dir).getTotalSpace() >> 20);
  }

  @Test
  void ownerAndModeAreThoseOfALinksTarget() throws IOException {
    Path file =
        Files.setPosixFilePermissions(
            Files.createFile(dir.resolve("file")), PosixFilePermissions.fromString("rw-rw----"));
    Host.Ownership owner =
        host.ownership(Files.createSymbolicLink(dir.resolve("link"), file).toString());

    assertThat(List.of(owner.user, owner.mode))
        .containsExactly(Files.getOwner(file).getName(), 0660);
    assertThat(host.ownership(dir + "/absent")).isNull();
  }

  @Test
  void jarIsSearchedAndADamagedOneHoldsNothing() throws IOException {
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(dir.resolve("a.jar")))) {
      jar.putNextEntry(new ZipEntry("a/B.class"));
    }

    assertThat(host.jarHas(dir + "/a.jar", "a/B.class")).isTrue();
    assertThat(host.jarHas(dir + "/a.jar", "a/C.class")).isFalse();
    assertThat(host.jarHas(Folders.write(dir.resolve("b.jar"), "no zip").toString(), "a/B.class"))
        .isFalse();
  }

  @Test
  void javaAndMemoryAreThisMachines() {
    assumeTrue(Files.exists(Path.of("/proc/meminfo")), "this is not Linux");

    assertThat(host.javaIn(System.getProperty("java.home"))).isEqualTo(Runtime.version().feature());
    assertThat(host.memoryMb()).isGreaterThan(Runtime.getRuntime().totalMemory() >> 20);
  }
}
