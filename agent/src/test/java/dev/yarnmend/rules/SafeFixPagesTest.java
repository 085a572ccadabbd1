package dev.yarnmend.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.yarnmend.cluster.Safety;
import dev.yarnmend.report.RulePage;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The bytecode, and not an example, tells which rules can give a safe fix. */
class SafeFixPagesTest {
  private final JavaClasses classes =
      new ClassFileImporter()
          .importUrl(Rule.class.getProtectionDomain().getCodeSource().getLocation());

  /** The methods that name {@code Safety.SAFE}, and all that lead to one. */
  private Set<String> makers() {
    Set<String> makers = new HashSet<>(Set.of(Safety.class.getName() + ".SAFE"));
    for (int known = 0; known < makers.size(); ) {
      known = makers.size();
      for (JavaClass type : classes) {
        for (JavaCodeUnit code : type.getCodeUnits()) {
          // Fix.of names the level only to compare with it.
          if (type.getPackageName().startsWith(Rule.class.getPackageName())
              && !(type.isEquivalentTo(Fix.class) && code.getName().equals("of"))
              && code.getAccessesFromSelf().stream()
                  .map(JavaAccess::getTarget)
                  .anyMatch(target -> makers.contains(target.getFullName()))) {
            makers.add(code.getFullName());
          }
        }
      }
    }
    return makers;
  }

  @Test
  void exactlyTheRulesThatCanGiveASafeFixSayWhyItCannotHurt() {
    Set<String> makers = makers();
    for (Rule rule : Rules.all()) {
      boolean safe =
          classes.get(rule.getClass()).getAllMethods().stream()
              .anyMatch(method -> makers.contains(method.getFullName()));
      String sentence = rule.doc().safeBecause();
      if (safe) {
        assertThat(sentence).as(rule.id()).matches("[A-Z].{20,}\\.").doesNotContain(". ");
        assertThat(RulePage.of(rule)).contains("Why the safe fix cannot hurt: " + sentence);
      } else {
        assertThat(sentence).as(rule.id()).isEmpty();
      }
    }
  }

  @Test
  void everyRuleOfTheHookSaysIt() {
    assertThat(Rules.named(Settings.DEFAULTS.list(Setting.HOOK_RULES), Setting.HOOK_RULES))
        .isNotEmpty()
        .allSatisfy(rule -> assertThat(rule.doc().safeBecause()).as(rule.id()).isNotEmpty());
  }
}
