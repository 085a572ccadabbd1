package dev.yarnmend.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.yarnmend.harness.Child;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Run as root on another user's files. */
class PrivilegeIT {
  private static final String PADDED = "A, B";

  @TempDir Path dir;
  private Path conf;
  private Path rootsFile;
  private UserPrincipal nobody;

  @BeforeEach
  void giveTheFolderAway() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "not running as root");
    nobody = dir.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
    Example broken = Example.of("yarn.nodemanager.env-whitelist", PADDED);
    rootsFile = Folders.write(dir.resolve("private"), broken).resolve("yarn-site.xml");
    conf = Folders.write(dir.resolve("conf"), broken);
    giveAway(conf);
    giveAway(conf.resolve("yarn-site.xml"));
  }

  private void giveAway(Path path) throws IOException {
    Files.getFileAttributeView(path, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
        .setOwner(nobody);
  }

  private Result fix() throws IOException {
    Map<String, String> before = Folders.content(rootsFile.getParent());
    Result result =
        Child.yarnmend(
            "fix",
            conf,
            "--state-dir",
            dir.resolve("state"),
            "--rule",
            "whitelist-entry-padded,property-differs",
            "--set",
            "mapred-site:a=b");
    assertThat(Folders.content(rootsFile.getParent())).isEqualTo(before);
    assertThat(Files.getPosixFilePermissions(rootsFile))
        .doesNotContain(PosixFilePermission.OTHERS_WRITE);
    return result;
  }

  @Test
  void ownerAndModeStayAndANewFileGetsItsNeighbours() throws IOException {
    Set<PosixFilePermission> mode = PosixFilePermissions.fromString("rw-r-----");
    Files.setPosixFilePermissions(conf.resolve("yarn-site.xml"), mode);
    assertThat(fix().status()).isZero();
    for (String name : List.of("yarn-site.xml", "mapred-site.xml")) {
      assertThat(Files.getOwner(conf.resolve(name))).isEqualTo(nobody);
      assertThat(Files.getPosixFilePermissions(conf.resolve(name))).isEqualTo(mode);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"yarn-site.xml", ".yarnmend.lock"})
  void linkToRootsFileIsRefused(String name) throws IOException {
    Files.deleteIfExists(conf.resolve(name));
    giveAway(Files.createSymbolicLink(conf.resolve(name), rootsFile));
    assertThat(fix().status()).isEqualTo(2);
  }

  @Test
  void includeOfRootsFileIsRefused() throws IOException {
    Folders.write(
        conf.resolve("yarn-site.xml"),
        "<configuration xmlns:xi='http://www.w3.org/2001/XInclude'><xi:include href='"
            + rootsFile
            + "'/></configuration>");
    assertThat(fix().err()).contains("belongs to nobody");
  }

  @Test
  void linksWhereNewFilesGoAreReplacedAndNotFollowed() throws IOException {
    giveAway(Files.createSymbolicLink(conf.resolve(".yarn-site.xml.yarnmend-new"), rootsFile));
    giveAway(
        Files.createSymbolicLink(
            conf.resolve("mapred-site.xml"), rootsFile.resolveSibling("planted.xml")));
    assertThat(fix().status()).isZero();
    assertThat(Folders.read(conf.resolve("yarn-site.xml"))).doesNotContain(PADDED);
  }
}
