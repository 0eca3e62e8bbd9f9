package io.heddle.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                          | com/acme/Orders       | true
            include=com.acme                            | com/acme/deep/Orders  | true
            include=com.acme                            | com/acmes/Orders      | false
            include=com.acme.*                          | com/acme/Orders       | true
            include=org.other,include=com.acme          | com/acme/Orders       | true
            ' exclude = com.acme , '                    | com/acme/Orders       | false
            exclude=com.acme                            | org/other/Orders      | true
            include=com.acme,exclude=com.acme.old       | com/acme/old/Orders   | false
            exclude=com.acme,include=com.acme.fresh     | com/acme/fresh/Orders | true
            exclude=com.acme.Orders                     | com/acme/Orders$1     | false
            exclude=com.acme.Orders.Old                 | com/acme/Orders$Old   | false
            exclude=com.acme.Orders$Old                 | com/acme/Orders$Old$1 | false
            exclude=com.acme.Orders                     | com/acme/OrdersTest   | true
            """)
    void theMostSpecificRuleDecides(String options, String className, boolean isIncluded) {
        assertThat(new Options(options).includes(className)).isEqualTo(isIncluded);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            reprot                         | unknown option "reprot"
            Include=com.acme               | unknown option "Include=com.acme"
            include=com.acme,org.other     | Repeat include or exclude for each package
            include                        | include needs one package or class
            exclude=com/acme               | but has "com/acme"
            exclude=com.acme;report        | but has "com.acme;report"
            include=a,exclude=a            | a is both included and excluded
            queue=fast                     | queue must be keep, safe or heddle, but is "fast"
            queue=keep,queue=heddle        | queue is given twice
            report=false                   | Give report alone, or leave it out
            report=                        | report needs a file
            report=no/such/folder/file.txt | but has "no/such/folder/file.txt"
            """)
    void aMistakeIsNamed(String options, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Options(options))
                .withMessageContaining(message);
    }
}
