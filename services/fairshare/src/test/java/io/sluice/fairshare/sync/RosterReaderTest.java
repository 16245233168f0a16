package io.sluice.fairshare.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RosterReaderTest {
    private static final String CLEAN =
            "group,user,shares,qos\nvision,,10,\"high,normal\"\nvision,ana,2,\nvision,ben,parent,low\n";
    private static final Roster EXPECTED = new Roster(
            Map.of(
                    "vision",
                    new Roster.Group(
                            null,
                            new Roster.Terms("10", "high,normal"),
                            Map.of("ana", new Roster.Terms("2", null), "ben", new Roster.Terms("parent", "low")))),
            true,
            Map.of(),
            Map.of(),
            true);

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                CLEAN + "Total,2,12,\n",
                "\uFEFFOur groups;;;\r\n;;;\r\nAccount;Member;Fairshare;QoS\r\nVision ;;10,0;High, normal\r\n;;;\r\nVISION; Ana;2;\r\nvision;ben;Parent;low\r\n",
                "Group\tNotes\tUser name\tShares\tQOS\nvision\tx, y\tana\t2\nvision\t\t\t10\thigh normal\n\tsee above\nGroup\tNotes\tUser name\tShares\tQOS\nvision\t\tben\tparent\tlow\n",
                "group,members,shares,qos,user shares,user qos\nvision,ana,10,\"high\nnormal\",2,\nvision,ben,10,,parent,low\n"
            })
    void aSheetAsPeopleSaveItIsReadAsACleanOne(String text) {
        assertThat(RosterReader.read(text.getBytes(UTF_8))).isEqualTo(EXPECTED);
    }

    @Test
    void anAddressCountsInTheRowOfOneUserAndABlankTakesItBack() {
        Roster roster = RosterReader.read("""
                group,user,members,E-Mail
                vision,,cat dan,head@example.edu
                vision,Ana,,ana@example.edu
                robots,ana,,
                vision,ben,,
                """.getBytes(UTF_8));

        assertThat(roster.addressesOver(Map.of("ben", "old@example.edu", "eve", "eve@example.edu")))
                .isEqualTo(Map.of("ana", "ana@example.edu", "eve", "eve@example.edu"));
    }

    @ParameterizedTest
    @CsvSource({"Ana <a@example.edu>, row 3: 'email' must be one address", "b@example.edu, for the address of ana"})
    void aWrongOrSecondAddressRefusesTheSheet(String address, String cause) {
        byte[] sheet = ("group,user,email\nvision,ana,a@example.edu\nrobots,ana," + address + "\n").getBytes(UTF_8);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> RosterReader.read(sheet))
                .withMessageContaining(cause);
    }

    @Test
    void soAreUtf16AndAWorkbookButNotHalfOfOne() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(file, "test", "1.0")) {
            workbook.newWorksheet("About").value(0, 0, "Kept by the office");
            Worksheet sheet = workbook.newWorksheet("Groups");
            List<List<String>> rows = List.of(
                    List.of("Group", "User", "Shares", "QOS"),
                    List.of("vision", "", "", "high, normal"),
                    List.of("vision", "ana"),
                    List.of("vision", "ben", "parent", "low"));
            for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < rows.get(row).size(); column++) {
                    sheet.value(row + 2, column + 1, rows.get(row).get(column));
                }
            }
            sheet.value(3, 3, 10.0);
            sheet.value(4, 3, 2);
        }

        assertThat(RosterReader.read(CLEAN.getBytes(StandardCharsets.UTF_16))).isEqualTo(EXPECTED);
        assertThat(RosterReader.read(file.toByteArray())).isEqualTo(EXPECTED);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RosterReader.read(Arrays.copyOf(file.toByteArray(), file.size() - 30)))
                .withMessageContaining("cut off");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                     | the sheet is empty
            <html>Sign in</html>/                  | has no header
            group,user/                            | lists no group
            group,user,shares/a,ana,1/a,be         | row 3: the file ends within this row
            group,members/a,"ana, be               | cut off
            group,members/a,ana,ben/               | row 2: it has more cells
            group,user/a,ana/,ben/                 | row 3: it names no group
            group,user/a,Ana Smith/                | no login name
            group,user/a,x=y/                      | only the letters
            group,user/a.,ana/                     | no point at the end
            group,user/-i,ana/                     | only the letters
            group,shares/a,1.5/                    | row 2: shares '1.5'
            group;shares/a;1.000/                  | row 2: shares '1.000'
            group,shares/a,1/a,2/                  | both '1' and '2' for the shares of a
            group,account,user/a,b,c/              | two columns mean the same
            group,user,default/a,ana,x/b,ana,yes/  | for the default of ana
            """)
    void aFaultRefusesTheSheetWithItsCause(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RosterReader.read(text.replace('/', '\n').getBytes(UTF_8)))
                .withMessageContaining(cause);
    }
}
