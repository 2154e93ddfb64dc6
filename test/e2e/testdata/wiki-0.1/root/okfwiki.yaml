encoding: utf-8
