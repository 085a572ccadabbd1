package dev.yarnmend.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps committed files equal to what generates them. {@code -Dregenerate} rewrites them. */
public final class Generated {
  private Generated() {}

  public static void assertCurrent(String pathFromRoot, String content) {
    Path file = Project.ROOT.resolve(pathFromRoot);
    if (System.getProperty("regenerate") != null) {
      Folders.write(file, content);
    }
    assertThat(Files.exists(file) ? Folders.read(file) : "")
        .as("%s; to update it, run this test with -Dregenerate", pathFromRoot)
        .isEqualTo(content);
  }
}
