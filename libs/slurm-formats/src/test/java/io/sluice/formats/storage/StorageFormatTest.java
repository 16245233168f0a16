package io.sluice.formats.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.StorageReport;
import io.sluice.formats.Read;
import io.sluice.formats.Reading;
import io.sluice.formats.SlurmFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StorageFormatTest {
    private static final long KIB = 1024;

    @Test
    void mmrepquotaGivesItsStatedValues() throws IOException {
        List<String> rows = publicRows("gpfs-exporter/mmrepquota-Y.txt");

        assertThat(rows.stream().collect(Collectors.groupingBy(row -> row.split(" ")[1], Collectors.counting())))
                .isEqualTo(Map.of("PROJECT", 3L, "USER", 5L, "GROUP", 5L));
        assertThat(rows)
                .contains(
                        "project PROJECT  PZS1003 " + 341_467_872 * KIB + " " + (KIB << 31) + " 6286 2000000",
                        "home USER bar root " + 337_419_744 * KIB + " null 1395 null");
    }

    @Test
    void repquotaGivesItsStatedValues() throws IOException {
        List<StorageReport.Holding> all = read(Files.readString(Read.publicFile("insights-core/repquota-agnpuv.txt")))
                .storage()
                .get(0)
                .holdings();

        assertThat(all.stream()
                        .collect(Collectors.groupingBy(
                                StorageReport.Holding::kind,
                                Collectors.summarizingLong(one -> one.bytes().used() / KIB)))
                        .values())
                .extracting(LongSummaryStatistics::getCount, LongSummaryStatistics::getSum)
                .containsExactlyInAnyOrder(tuple(6L, 225_280L), tuple(4L, 225_280L));
        assertThat(all)
                .filteredOn(one -> one.bytes().quota() != null
                        && one.bytes().used() > one.bytes().quota())
                .extracting(StorageReport.Holding::owner, one -> one.files().used())
                .containsExactly(tuple("1009", 1L), tuple("1011", 2L));
    }

    @Test
    void oneOwnersQuotaGivesItsStatedValues() throws IOException {
        assertThat(publicRows("manila/lfs-quota-project.txt"))
                .containsExactly("/mnt/lustre PROJECT  10001 " + 204_800 * KIB + " " + 1_048_576 * KIB + " 10 null");
        assertThat(publicRows("noaa-rdhpcs/quota-human.txt"))
                .containsExactly("ncrc-svm1.ncrc.gov:/ncrc/home2 USER  userid " + (9228L << 20) + " " + (51_200L << 20)
                        + " 101000 4295000000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        TYPE        NAME   USED  QUOTA  OBJUSED  OBJQUOTA~POSIX User  ana   1.50K   none    1.00K      none | home USER  ana 1536 null 1024 null
        Homes in May~~type;name;used;quota~POSIX Group;domain users;512B;2K                                 | home GROUP  domain users 512 2048 null null
        POSIX User>ana>1536>none>7>9                                                                        | home USER  ana 1536 null 7 9
        NAME  USED  QUOTA  OBJUSED  OBJQUOTA~100    1,5K     1M        2      none                          | home PROJECT  100 1536 1048576 2 null
        NAME  USED  AVAIL  REFER  MOUNTPOINT~tank/home/ana  3K  9T  2K  /my home~tank/home/ana@x  1K  -  2K  - | tank DATASET tank/home ana 3072 null null null
        NAME USED REFER QUOTA REFQUOTA~tank/ana 3072 2048 0 4096                                            | tank DATASET tank ana 2048 4096 null null
        NAME>>USED>QUOTA~tank>>3072.0>0~Total>>3072>0                                                       | tank DATASET  tank 3072 null null null
        TYPE\033[0m  NAME\u00a0 USED~POSIX\u00a0User\u00a0 ana\u00a0 1K                                     | home USER  ana 1024 null null null
        tank>3072>99>2048>/tank                                                                             | tank DATASET  tank 3072 null null null
        Disk quotas for usr ana (uid 7):~Filesystem used bquota blimit bgrace files iquota ilimit igrace~/s 2.5k* 0k   2k 6d6h 21* 20 30 none~uid 7 is using default file quota setting | /s USER  ana 2560 2048 21 20
        Disk grp quotas~Filesystem quota_id kbytes bquota blimit bgrace files iquota ilimit igrace~/s astro 4 0 0 - 3 0 0 - | /s GROUP  astro 4096 null 3 null
        *** Report for user quotas on device /dev/a~User used soft hard grace used soft hard grace~ana -+ 4 0 0 30 20 40 6days | /dev/a USER  ana 4096 null 30 20
        *** Report for user quotas on device /dev/a~User used soft hard grace used soft hard grace~ana +- 4 2 8 13:20 30 0 0 | /dev/a USER  ana 4096 2048 30 null
        """)
    void readsEachLayout(String text, String row) throws IOException {
        assertThat(rows(read(text.replace('~', '\n').replace('>', '\t')))).containsExactly(row);
    }

    @Test
    void aBadLineIsRejectedAndTheRestIsNotTakenForAll() throws IOException {
        Read read =
                read("TYPE  NAME  USED  QUOTA\nPOSIX User  ana  1K  none\nPOSIX User  ben  lots  none\nPOSIX User  c");

        assertThat(read.storage())
                .singleElement()
                .matches(report -> !report.whole() && report.holdings().size() == 1);
        assertThat(read.reading().rejections())
                .extracting(Reading.Rejection::line)
                .containsExactly(3L, 4L);
    }

    @Test
    void aFigureThatLustreDoubtsIsNotTaken() throws IOException {
        Read read = read(
                "Disk quotas for usr ana (uid 7):\n/s [0] 0 0 - 21 0 0 -\nSome errors happened when getting quota info.");

        assertThat(read.storage()).isEmpty();
        assertThat(read.reading().rejections().get(0).cause()).contains("in brackets");
    }

    @Test
    void ownersBesideTheListOfTheirPoolAreOfThatPool() throws IOException {
        assertThat(rows(read("TYPE  NAME  USED\nPOSIX User  ana  1K\nNAME  USED  QUOTA\ntank/home  2K  none")))
                .containsExactlyInAnyOrder(
                        "tank USER  ana 1024 null null null", "tank DATASET tank home 2048 null null null");
    }

    @Property(seed = "7")
    void aRowIsReadWhicheverGracesItHas(
            @ForAll @Size(6) List<@IntRange(min = 1, max = 2_000_000_000) Integer> numbers,
            @ForAll boolean blocksOver,
            @ForAll boolean filesOver,
            @ForAll boolean raw)
            throws IOException {
        Function<Boolean, String> grace = over -> raw ? (over ? "1679983770" : "0") : over ? "6days" : "";
        String row = "#7 +- %d %d %d %s %d %d %d %s"
                .formatted(
                        numbers.get(0),
                        numbers.get(1),
                        numbers.get(2),
                        grace.apply(blocksOver),
                        numbers.get(3),
                        numbers.get(4),
                        numbers.get(5),
                        grace.apply(filesOver));

        assertThat(rows(read("*** Report for user quotas on device d\n" + row)))
                .containsExactly("d USER  7 " + numbers.get(0) * KIB + " " + numbers.get(1) * KIB + " " + numbers.get(3)
                        + " " + numbers.get(4));
    }

    private static List<String> publicRows(String file) throws IOException {
        return rows(read(Files.readString(Read.publicFile(file))));
    }

    private static Read read(String text) throws IOException {
        return Read.bytes(
                text.getBytes(UTF_8),
                SlurmFile.Options.parse(null, "UTC", null, false).from(new SlurmFile.Origin(null, "home.txt", null)));
    }

    private static List<String> rows(Read read) {
        assertThat(read.reading().rejections()).isEmpty();
        return read.storage().stream()
                .flatMap(report -> report.holdings().stream()
                        .map(one -> Stream.of(
                                        report.filesystem(),
                                        one.kind(),
                                        one.fileset(),
                                        one.owner(),
                                        one.bytes().used(),
                                        one.bytes().quota(),
                                        one.files().used(),
                                        one.files().quota())
                                .map(String::valueOf)
                                .collect(Collectors.joining(" "))))
                .toList();
    }
}
