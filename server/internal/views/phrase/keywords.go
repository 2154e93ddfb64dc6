package phrase

import (
	"strings"
	"sync"
)

// A kind is the part that some words play in an instruction.
type kind int

const (
	nothing kind = iota
	unknown
	filler
	preposition // filler that keeps its neighbours apart
	verb        // filler that any name outranks
	tableName   // or "rows"
	fieldName
	valueName
	conditionName
	otherTable // a measure of another table, or its rows
	number
	timeRange
	aggregate
	howMuch
	nowWord
	newWord
	by
	stepNoun
	stepAdverb
	chart
	listWord
	not
	and
	or
	versus
	compare
	is
	comparison
	orMore
	between
	unitWord
	top
	most
	commonest
	newest
	which
	sortWord
	direction
	unsupported
)

// A keyword has a kind, and an argument that tells it from others of that kind.
type keyword struct {
	kind kind
	arg  string
}

// The arguments of words that order things.
const (
	down      = "down"
	up        = "up"
	eitherWay = "either"
)

// keywords are looked up by their exact spelling: "counts" is one, but "means" is not.
var keywords = sync.OnceValue(func() map[string][]keyword {
	all := map[string][]keyword{}
	add := func(k kind, arg, phrases string) {
		for phrase := range strings.SplitSeq(phrases, ",") {
			words := spelling(tokenize(phrase))
			all[words] = append(all[words], keyword{k, arg})
		}
	}
	add(filler, "", `show,shows,showing,me,show us,give us,tell us,the,a,an,please,pls,thanks,thank you,what,whats,how,give,get,tell,display,see,view,find,fetch,pull up,look at,
		i,we,you,my,our,their,its,is it,they,them,there,can,could,would,will,like,want,need,i'd,we've,i'm,we're,let,lets,to,do,does,did,been,be,
		all,any,just,only,also,both,together,overall,altogether,combined,in all,about,know,calculate,compute,work out,make,build,create,draw,plot,chart,graph,
		visualize,visualise,report,data,figures,numbers,values,value,looking,look,looks,doing,going,so far,to date,ever,all time,side by side,hey,hi,quick,as,then,still`)
	add(preposition, "", "of,in,for,from,at,on,during,within,throughout,among,amongst,with,where,whose,that,who,when,having,has,have,had,to,into,under,via,using,"+
		"filtered to,filtered by,limited to,marked,marked as,called,named")
	add(verb, "", `got,made,place,placed,recorded,logged,received,created,generated,produced,happened,occurred,exist,came in,come in,came,come,brought in,bring in,
		used,use,took,take,taken,measured,reported,raised,added,saw,seen,gets,receive,generate,produce,record,log,handled,handle,collected,collect,earned,earn,amount,level,levels,readings,reading`)
	add(tableName, "rows", "rows,row,records,record,entries,entry")
	add(aggregate, "sum", "sum,total,totals,sum of,sum up,add up,summed,grand total,in total,sum total")
	add(aggregate, "mean", "average,averages,avg,mean,on average,averaged")
	add(aggregate, "count", "count,counts,count of,how many,number of,total number of,total count of,no of,num of,# of,how often,how many times,frequency of")
	add(aggregate, "distinct", "distinct,unique,different")
	add(aggregate, "min", "min,minimum")
	add(aggregate, "max", "max,maximum,peak")
	add(howMuch, "", "how much")
	add(nowWord, "", "now,right now,currently,at the moment,at present,as of now")
	add(newWord, "", "new")
	add(newest, down, "latest,most recent,newest,last,recent,last known,youngest")
	add(newest, "current", "current")
	add(newest, up, "earliest,first,oldest")
	add(by, "", `by,across,for each,for every,in each,each,every,broken down by,broken out by,split by,grouped by,group by,segmented by,divided into,
		according to,based on,in terms of,wise,by each,across all,across the different,across different,for different,for the different,by different`)
	add(by, "per", "per,/")
	add(compare, "split", "breakdown,break down,broken down,break it down,break,split,distribution,distributed,group,grouped,separately")
	add(compare, "", "compare,comparing,comparison,compares,differ")
	add(versus, "", "vs,versus,against,compared to,compared with")
	add(and, "", "and,&,as well as,along with,alongside,together with,and also")
	add(or, "", "or,nor")
	add(filler, "", "either")
	add(not, "", "not,except,except for,excluding,exclude,excl,without,other than,but not,apart from,aside from,outside,outside of,all but,but,everything but,"+
		"everything except,everywhere but,everywhere except,ignoring,besides,not including,not counting,leaving out,neither")
	add(not, "one", "non,isn't,aren't,wasn't,weren't,didn't,don't,doesn't,haven't,hasn't,!=,<>,≠")
	add(is, "", "is,are,was,were,=,==,equals,equal to,exactly,being")
	add(comparison, ">", ">,over,above,more than,greater than,higher than,larger than,bigger than,longer than,older than,exceeding,exceeds,exceeded,exceed,in excess of")
	add(comparison, ">=", ">=,≥,at least,no less than,no fewer than,greater than or equal to,at or above")
	add(comparison, "<", "<,under,below,less than,fewer than,lower than,smaller than,shorter than,younger than")
	add(comparison, "<=", "<=,≤,at most,no more than,up to,less than or equal to,at or below")
	add(orMore, ">=", "+,or more,or higher,or above,or over,or greater,and above,and over,and up")
	add(orMore, "<=", "or less,or fewer,or lower,or below,or under,and below,and under")
	add(between, "", "between")
	add(unitWord, "", "$,usd,dollars,dollar,€,eur,euros,euro,£,gbp,%,percent")
	add(top, down, "top,leading,most popular")
	add(top, up, "bottom,least popular")
	add(top, eitherWay, "best,worst,best performing,worst performing")
	add(most, down, "most,more,higher,highest,largest,biggest,greatest,longest")
	add(most, up, "least,less,fewer,lower,fewest,lowest,smallest,shortest")
	add(commonest, down, "most common,most frequent,commonest,busiest")
	add(commonest, up, "least common,least frequent,rarest")
	add(which, "", "which")
	add(sortWord, "", "sorted by,sort by,ordered by,order by,ranked by,rank by,in order of")
	add(sortWord, "alone", "sorted,sort,rank,ranked,ranking")
	add(direction, down, "descending,desc,descending order,highest first,largest first,biggest first,most first,highest to lowest,high to low,largest to smallest,most to least")
	add(direction, up, "ascending,asc,ascending order,lowest first,smallest first,fewest first,lowest to highest,low to high,smallest to largest,least to most")
	add(listWord, "", "list,listing,details")
	add(chart, "table", "table,tabulate,tabular,table view")
	add(chart, "line", "line chart,line graph,line plot,as a line,as lines")
	add(chart, "bar", "bar chart,bar graph,bar plot,column chart,bars,as a bar")
	add(chart, "stat", "stat,kpi,single number,as a number,big number")
	add(chart, "flow", "flow,flows,flow chart,flowchart,flow diagram,diagram,topology,network,connections,connected,connect,sankey")
	add(stepAdverb, "auto", "trend,trends,trending,trended,trend line,over time,through time,by time,time series,timeline,history,historical,changed,changing,evolved")
	for step, adverbs := range map[string]string{
		"minute": "minutely", "hour": "hourly", "day": "daily,day to day", "week": "weekly", "month": "monthly",
		"quarter": "quarterly", "year": "yearly,annual,annually",
	} {
		add(stepNoun, step, step+","+step+"s")
		add(stepAdverb, step, adverbs+","+step+" by "+step)
	}
	add(stepNoun, "day", "date,dates")
	for what, phrases := range map[string]string{
		"a median, percentile or spread": "median,percentile,quartile,p50,p90,p95,p99,standard deviation,std dev,stddev,variance,mode,typical,spread,range",
		"a share of a total":             "percentage,percent,%,share,proportion,fraction",
		"a ratio or other arithmetic":    "ratio,rate,divided by,times,multiplied by,minus,plus,*,difference,correlation,weighted",
		"a change between periods": `growth,grow,grew,change,increase,increased,decrease,decreased,decline,drop,delta,yoy,mom,
			year over year,year on year,month over month,month on month,week over week,week on week,quarter over quarter`,
		"a running or moving figure":         "cumulative,running total,running sum,moving average,rolling average,accumulated",
		"a figure as it stood at some time":  "as of,as at",
		"a forecast":                         "forecast,predict,predicted,projection",
		"a day of the week or hour of a day": "day of week,day of the week,weekday,weekdays,weekend,weekends,hour of day,hour of the day,time of day",
		"that kind of chart":                 "pie,pie chart,donut,donut chart,scatter,scatter plot,histogram,heatmap,heat map,map,area chart,stacked,gauge",
		"a test for missing values":          "missing,empty,blank,null,no",
		"a search within text":               "containing,contains,starting with,starts with,ending with,mentioning,matching",
		"a comparison with the average":      "above average,below average,than average,above the average,below the average,than the average",
	} {
		add(unsupported, what, phrases)
	}
	return all
})

const longestKeyword = 5 // tokens

// isGrammar reports whether words would mean something with no data at all.
func isGrammar(words string) bool {
	for _, k := range keywords()[words] {
		switch k.kind {
		case verb, unsupported, stepNoun, stepAdverb, chart, unitWord, tableName, newWord:
		default:
			return true
		}
	}
	return false
}
