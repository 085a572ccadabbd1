package dev.yarnmend;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Project;
import dev.yarnmend.testing.Signatures;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A program that was compiled against release 0.1's classes still links. */
class PublicClassesTest {
  private static final List<String> RELEASED =
      Folders.read(Project.ROOT.resolve("agent/src/test/resources/released/0.1-classes.txt"))
          .lines()
          .toList();

  private static final List<Class<?>> VISIBLE =
      ArchitectureTest.CLASSES.stream()
          .<Class<?>>map(JavaClass::reflect)
          .filter(Signatures::isVisible)
          .toList();

  private static final Set<String> RELEASED_TYPES =
      RELEASED.stream().map(line -> "dev.yarnmend." + line.split(" ")[0]).collect(toSet());

  @Test
  void noPublicSignatureHasGone() {
    Set<String> present =
        VISIBLE.stream().flatMap(type -> Signatures.of(type).stream()).collect(toSet());
    assertThat(RELEASED)
        .hasSizeGreaterThan(1000)
        .filteredOn(line -> !line.contains(" requires ") && !present.contains(line))
        .isEmpty();
  }

  @Test
  void noInterfaceAsksMoreOfItsImplementations() {
    assertThat(VISIBLE)
        .filteredOn(type -> RELEASED_TYPES.contains(type.getName()))
        .flatMap(Signatures::duties)
        .isNotEmpty()
        .filteredOn(duty -> !RELEASED.contains(duty))
        .isEmpty();
  }

  @Test
  void everyOtherPublicTypeIsMarkedInternal() {
    assertThat(VISIBLE)
        .filteredOn(
            type ->
                type.getEnclosingClass() == null
                    && !RELEASED_TYPES.contains(type.getName())
                    && !type.isAnnotationPresent(Internal.class))
        .isEmpty();
  }
}
