package charset

// A language is what text in one encoding tends to hold.
type language struct {
	encoding string
	// odds is how unlikely such a file is before any of it is read, in bits.
	odds   float64
	script script
	// letters are those outside ASCII, in lower case, the most frequent first. Of
	// ideographs and syllables they are a few hundred frequent ones, in no order.
	letters string
}

// A script is how a language's own letters stand to those of ASCII.
type script uint8

const (
	// latin letters are scattered among those of ASCII.
	latin script = iota
	// alphabet letters make up whole words.
	alphabet
	// ideographs, and the kana and syllables that go with them, may also touch a Latin word.
	ideographs
)

const (
	russian = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё"

	simplified = "的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过发后作里用道行所然家种事成方多经么去法学如都同现当没动面起看定天分还进好小部其些主样理心本前开但因只从想实日者意无力与长把机十民第公此已工使情明性知全三又关点正业外将两高间由问很最重并物手应向头文体政美相见被利二等产或新制身果加西月话合回特代内信表化老给世位次度门任常先海通教原东声提立及比员解水名真论处走义各入口认条平系气题活更别打女变四总何电数安少报才结反受目量再建务做接必场件计管期市直资山金指统区保至形社便空决治展科司五基书非则白界达光放强即像难且权思王象完设式色路记南品住告类求据程北边张该交规万取格术领共确传师观清今切院让识带导运改收根造言联持组每济车服快办议元证近失转准始存未台单具字流备连调深商算质团集百需价华城石级整府况请技际约示复息究线官断精满支视消器容照须增研写称企功包片委查易除找装广显标图念引首局费号另周较注语考青随选列响推参众构房节土投案维划列型选错误输" +
		"额销售客户订编姓址货币账款税率库余预购付李刘陈杨黄赵吴徐孙马京州省县"

	traditional = "的一是不了在人有我他這個們中來上大為和國地到以說時要就出會可也你對生能而子那得於著下自之年過發後作裡用道行所然家種事成方多經麼去法學如都同現當沒動面起看定天分還進好小部其些主樣理心本前開但因只從想實日者意無力與長把機十民第公此已工使情明性知全三又關點正業外將兩高間由問很最重並物手應向頭文體政美相見被利二等產或新制身果加西月話合回特代內信表化老給世位次度門任常先海通教原東聲提立及比員解水名真論處走義各入口認條平系氣題活更別打女變四總何電數安少報才結反受目量再建務做接必場件計管期市直資山金指統區保至形社便空決治展科司五基書非則白界達光放強即像難且權思王象完設式色路記南品住告類求據程北邊張該交規萬取格術領共確傳師觀清今切院讓識帶導運改收根造言聯持組每濟車服快辦議元證近失轉準始存未台單具字流備連調深商算質團集百需價華城石級整府況請技際約示復息究線官斷精滿支視消器容照須增研寫稱企功包片委查易除找裝廣顯標圖念引首局費號另周較注語考青隨選列響推參眾構房節土投案維型錯誤輸檔" +
		"額銷售客戶訂編姓址貨幣帳款稅率庫餘預購付李劉陳楊黃林吳臺縣"

	kanji = "日一国会人年大十二本中長出三同時政事自行社見月分議後前民生連五発間対上部東者地合市業内相方四定今回新場金員九入選立開手米力学問高代明実円関決子動京全目表戦経通外最言氏現理調体化田当八六約主題下首意法不来作性的要用制治度務強気小七成期公持野協取都和統以機平総加山思家話世受区領多県続進正安設保改数記院女初北午指権心界支第産結百派点教報済書府活原先共得解名交資予川向際査勝面委告軍文反元重近千考判認画海参売利組知案道信策集在件団別物側任引使求所次水半品昨論計死官増係感特情投示変打男基私各始島直両朝革価式確村提運終挙果西勢減台広容必応演電歳住争談能無再位置企真流格有疑口過局少放税検藤町常校料沢裁状工建語球営空職証土与急止送援供可役構木割聞身費付施切由説転食比難防補車優夫研収断井何南石足違消境神番規術護展態導鮮備" +
		"号額単商客担注請顧佐鈴橋阪"

	hangul = "이다의는에을하고가지기로한리서사를은자시도정대인수어일아있나해부적으들전상스제것과라장보구니만주게국요성원소면화그내동없용문우여합트세치경위비관연개공회계중신할실방되거모무조마생학미드업행선유금물터러명결분진음발식야오저안했통영와재당간체력파작된입단바교습않현표출각호설산운번반데민종래및크본프등년월건할액품가격량매객목코록름최김박울"
)

// languages starts with what is taken if nothing speaks against it.
var languages = [...]language{
	{Windows1252, 1, latin, "éáäóüíöèãçàñåêøúßõôâæìòùîëïûœðþýºªÿšž"},
	{Windows1252, 1, latin, "éèàêçôîâûùëïœ"},
	{Windows1252, 1, latin, "üäöß"},
	{Windows1252, 1, latin, "óíáéñúüºª"},
	{Windows1252, 1, latin, "ãçáéíóêõúàâôºª"},
	{Windows1252, 1, latin, "àèùòéì"},
	{Windows1252, 2, latin, "åäøöæé"},
	{Windows1252, 4, latin, "äõüöšž"},
	{Windows1252, 4, latin, "ðáíóþæöúýéø"},
	{"Windows-1250", 13, latin, "łęążóśćńź"},
	{"Windows-1250", 13, latin, "íáěéřýžčšůúňťďľóôä"},
	{"Windows-1250", 13, latin, "éáóöőíüúű"},
	{"Windows-1250", 14, latin, "čšžćđ"},
	{"Windows-1250", 14, latin, "ăţîşâ"},
	{"Windows-1254", 13, latin, "ıüşçğöâî"},
	{"Windows-1251", 8, alphabet, russian},
	{"Windows-1251", 10, alphabet, "оаниівтерскдлумпзяьбгчхцїйжюєшщфґ"},
	{"Windows-1251", 11, alphabet, "аеиотнрсвкдлпмузъјбгячцжшщхйфњљћђюџ"},
	{"KOI8-R", 14, alphabet, russian},
	{"Windows-1253", 12, alphabet, "αοτεινρσπκμηυςλίόάέδγήωύχθφώβξζψϊ"},
	{"Windows-1255", 11, alphabet, "יוהלארתבמשנעםדקחפסכןגטצזךףץ"},
	{"Windows-1256", 12, alphabet, "اليمونرتبةعدفهسكقأحجشصطىخإزثضذغئءظآؤپگچکژ"},
	{"Windows-874", 13, alphabet, "านรอก่เงม้ัยลวีดทิสตะบปคหแไพขจใุืู็ช์โำผถึซศณธษญภฟฉฐฝฮๆ"},
	{"GBK", 8, ideographs, simplified},
	{"Big5", 9, ideographs, traditional},
	{ShiftJIS, 8, ideographs, kanji},
	{"EUC-JP", 12, ideographs, kanji},
	{"EUC-KR", 9, ideographs, hangul},
}
