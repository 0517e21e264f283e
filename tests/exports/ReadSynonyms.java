import java.nio.file.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.synonym.*;
import org.apache.lucene.util.BytesRef;

/** Prints each phrase that Lucene's parser finds in a synonym file. */
public class ReadSynonyms {
    public static void main(String[] arguments) throws Exception {
        SolrSynonymParser parser = new SolrSynonymParser(true, true, new WhitespaceAnalyzer());
        parser.parse(Files.newBufferedReader(Path.of(arguments[0])));
        SynonymMap map = parser.build();
        for (int i = 0; i < map.words.size(); i++) {
            System.out.println(map.words.get(i, new BytesRef()).utf8ToString().replace('\0', ' '));
        }
    }
}
